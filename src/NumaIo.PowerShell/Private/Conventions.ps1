$Preferences = @{
    WhatIf = 'WhatIfPreference'; Confirm = 'ConfirmPreference'; ErrorAction = 'ErrorActionPreference'
    WarningAction = 'WarningPreference'; Verbose = 'VerbosePreference'; ProgressAction = 'ProgressPreference'
}

function New-Failure {
    param([string] $Id, [string] $Message, [object] $Target)

    $category = switch -Regex ($Id) {
        'not-found|missing' { 'ObjectNotFound'; break }
        'busy' { 'ResourceBusy'; break }
        'unreachable|connection' { 'ConnectionError'; break }
        '^bad-|invalid|^no-' { 'InvalidArgument'; break }
        default { 'InvalidOperation' }
    }
    [Management.Automation.ErrorRecord]::new([InvalidOperationException]::new($Message), $Id, $category, $Target)
}

function Get-FailureId {
    param([Management.Automation.ErrorRecord] $Failure)

    ($Failure.FullyQualifiedErrorId -split ',')[0]
}

# Runs the body of a command. Its output waits until the end, or an error further down the pipeline would be caught as ours.
function Invoke-Body {
    param([Management.Automation.PSCmdlet] $Cmdlet, [scriptblock] $Body)

    # A script module does not see the variables of the script that calls it, so that script's -WhatIf would be lost.
    $bound = @{} + $Cmdlet.MyInvocation.BoundParameters
    foreach ($preference in $Preferences.GetEnumerator()) {
        if (-not $bound.ContainsKey($preference.Key)) {
            $ExecutionContext.SessionState.PSVariable.Set($preference.Value, $Cmdlet.GetVariableValue($preference.Value))
        }
    }
    $CallerState = $Cmdlet.SessionState
    try {
        $answer = @(& $Body $bound)
    }
    catch {
        $answer = @($_)
    }
    $answer | Where-Object { $_ -is [Management.Automation.PSCustomObject] } | ForEach-Object { Add-CellText $_ }
    $answer | Where-Object { $_ -isnot [Management.Automation.ErrorRecord] }
    foreach ($failure in @($answer | Where-Object { $_ -is [Management.Automation.ErrorRecord] })) {
        # Written by the command itself, it points at the user's line and obeys -ErrorAction.
        $Cmdlet.WriteError([Management.Automation.ErrorRecord]::new($failure.Exception, (Get-FailureId $failure), $failure.CategoryInfo.Category, $failure.TargetObject))
    }
}

# ShouldProcess for a command of high impact. With nobody to answer, it fails and does not wait.
function Confirm-Action {
    param([Management.Automation.PSCmdlet] $Cmdlet, [string] $Target, [string] $Action, [switch] $Harmless)

    if ($Harmless -and -not $WhatIfPreference -and $ConfirmPreference -in 'High', 'None') {
        return $true
    }
    $nobody = New-Failure 'confirmation-needed' "Nobody is there to confirm this on ${Target}: $Action. To go ahead, add -Confirm:`$false." $Target
    $asks = -not $WhatIfPreference -and $ConfirmPreference -ne 'None'
    if ($asks -and $Host.Name -eq 'ConsoleHost' -and ([Console]::IsInputRedirected -or -not [Environment]::UserInteractive)) {
        throw $nobody
    }
    try {
        $Cmdlet.ShouldProcess($Target, $Action)
    }
    catch {
        throw $nobody
    }
}
