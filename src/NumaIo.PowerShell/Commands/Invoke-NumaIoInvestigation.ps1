function Invoke-NumaIoInvestigation {
    <#
    .SYNOPSIS
    Tests each suspected limit of a results folder by experiment, on this server. The same command resumes it.
    .DESCRIPTION
    Each finding of the result has a Status (suspected, confirmed or refuted) and its Experiments. A new folder first gets a short
    sweep of every free drive, which only reads. The campaign's own points and verdicts stay as they are.

    For an imported folder, or one from another server, nothing is measured: the result's Planned holds a campaign to run there.
    .PARAMETER Path
    Results folders or results, or a new folder.
    .PARAMETER Budget
    The most time for all of the folder's experiments: seconds, text such as 20m, or a TimeSpan. The default is 10 minutes.
    .PARAMETER DryRun
    Returns the experiments and their time, and runs none.
    .PARAMETER Drive
    For a new folder, the drives or serial numbers to sweep.
    .PARAMETER CurrentNumaProfile
    The NUMA profile that the server is in, where its topology cannot tell.
    .PARAMETER Machine
    The machine file that the campaign was run with.
    .PARAMETER EnginePath
    DiskSpd or fio.
    .PARAMETER ScratchPath
    The folder for scratch files.
    .PARAMETER DestroyDataOn
    For a campaign that writes, the drives or serial numbers that it was allowed to write to.
    .EXAMPLE
    (Invoke-NumaIoInvestigation .\slow-server).Findings | Where-Object Status -eq confirmed
    Sweeps the free drives, tests what the sweep suspects, and lists the confirmed limits.
    .EXAMPLE
    Invoke-NumaIoInvestigation .\run1 -DryRun
    Lists the experiments that a finished campaign calls for.
    #>
    [CmdletBinding(SupportsShouldProcess, ConfirmImpact = 'High')]
    [OutputType('NumaIo.Result', 'NumaIo.PlannedExperiment')]
    param(
        [Parameter(Mandatory, Position = 0, ValueFromPipeline)] [Alias('LiteralPath')] [psobject[]] $Path,
        [ValidateNotNullOrEmpty()] [string] $Budget,
        [switch] $DryRun,
        [Alias('Serial')] [psobject[]] $Drive,
        [ValidateNotNullOrEmpty()] [string] $CurrentNumaProfile,
        [ValidateNotNullOrEmpty()] [psobject] $Machine,
        [ValidateNotNullOrEmpty()] [psobject] $EnginePath,
        [ValidateNotNullOrEmpty()] [psobject] $ScratchPath,
        [psobject[]] $DestroyDataOn
    )
    process {
        $settings = @{} + $PSBoundParameters
        foreach ($item in $Path) {
            Invoke-Body $PSCmdlet {
                foreach ($name in @('Drive', 'DestroyDataOn' | Where-Object { $settings.ContainsKey($_) })) {
                    $settings[$name] = @(ConvertTo-Serial $settings[$name])
                }
                $folder = Resolve-ResultsFolder $item -AsIs
                if (-not $folder) { return }
                $arguments = @('investigate', $folder, '--progress', 'json') + @(ConvertTo-Option (Resolve-LocalSetting $settings))
                if ($DryRun) {
                    $planned = (Invoke-Tool ($arguments + '--dry-run')).Planned
                    if (-not $planned.Experiments) { Write-Warning $planned.Note }
                    return Add-TypeName $planned.Experiments 'PlannedExperiment'
                }
                $action = "Investigate $folder"
                if ($DestroyDataOn) { $action += " and DESTROY ALL DATA on $($settings.DestroyDataOn -join ', ')" }
                if (-not (Confirm-Action $PSCmdlet ([Environment]::MachineName) $action -Harmless:(-not $DestroyDataOn))) {
                    return
                }
                $result = ConvertTo-Result (Invoke-Tool $arguments -RunFolder $folder)
                Write-ResultWarning $result
                if (Get-Value $result 'Planned') { Write-Warning $result.Planned.Note }
                $result
            }
        }
    }
}
