# What -WhatIf shows after its own line: the answer of numaio's --dry-run. It goes to the host, so the pipeline stays empty.
function Show-DryRun {
    param([psobject] $Plan, [string] $Prefix)

    if (-not (Get-Value $Plan 'Engine')) {
        return Write-Shown "Nothing would be measured: $($Plan.Folder) is already complete."
    }
    $under = if ($Plan.NumaProfile) { ", under $($Plan.NumaProfile)" }
    Write-Shown "$($Plan.Campaign) has passed every check$under. Steps to go: $($Plan.StepsLeft), into $($Plan.Folder)"
    if ($Plan.Search) {
        $searches = $Plan.Points | ForEach-Object { "  $($_.Workload), $($_.Placement), drive count $($_.DriveCount)" } | Select-Object -Unique
        Write-Shown @('Searches:'; $searches)
    }
    elseif ($Plan.Points) {
        Write-Shown (Add-TypeName $Plan.Points 'PlannedPoint' | Out-String -Width 200).Trim("`r", "`n")
    }
    Write-Shown "Time: about $([timespan]::FromSeconds($Plan.EstimatedSeconds))$(if (@($Plan.NumaProfiles).Count -gt 1) { " in each of $($Plan.NumaProfiles -join ', ')" })"
    if (Get-Value $Plan 'InvestigationSeconds') {
        Write-Shown "Experiments would follow, for up to $([timespan]::FromSeconds($Plan.InvestigationSeconds)) more."
    }
    if ($Plan.Precondition) {
        Write-Shown "Would precondition the targets$(if ($Plan.Preconditioning.Purges) { ", after trimming $($Plan.Preconditioning.Purges -join ', ')" })"
    }
    foreach ($application in $Plan.Applications) {
        Write-Shown "Would start the application $($application.Name)"
    }
    Show-Written $Plan
    foreach ($drive in $Plan.LeftOut) {
        Write-Shown "Left out: $($drive.Serial) at $($drive.Path): $($drive.Reason)"
    }
    $Plan.Warnings | ForEach-Object { Write-Warning "$Prefix$_$(Get-ParameterHint $_)" }
}

function Show-Written {
    param([psobject] $Plan)

    foreach ($target in $Plan.Writes) {
        if ($target.Kind -eq 'raw') {
            Write-Shown ('Would DESTROY ALL DATA on {0} at {1} ({2}, {3:N0} GB)' -f $target.Serial, $target.Path, $target.Model, ($target.SizeBytes / 1e9))
        }
        else {
            Write-Shown "Would create, fill and remove $($target.Path)"
        }
    }
    if (-not $Plan.Destroys) {
        Write-Shown 'No drive would be overwritten.'
    }
}

function Show-Forecast {
    param([psobject] $Planned)

    if (Get-Value $Planned 'Plan') {
        if ($Planned.Plan.StepsLeft -gt 0) { Show-DryRun $Planned.Plan } else { Show-Written $Planned.Plan }
    }
    if ($Planned.Experiments) {
        Write-Shown (Add-TypeName $Planned.Experiments 'PlannedExperiment' | Out-String -Width 200).Trim("`r", "`n")
    }
    Write-Shown $Planned.Note
    if (Get-Value $Planned 'Campaign') {
        Write-Shown 'Without -WhatIf, the result holds that campaign in Planned.Campaign.'
    }
}

function Write-Shown {
    param([string[]] $Lines)

    $Lines | ForEach-Object { Write-Information $_ -InformationAction Continue }
}
