# The kind of built-in profile that each parameter takes. All but CurrentNumaProfile take a file too.
$ProfileKinds = @{ Campaign = 'Campaigns'; From = 'Campaigns'; Machine = 'Machines'; NumaProfile = 'Numa'; CurrentNumaProfile = 'Numa'; Spec = 'Drives' }
$DriveParameters = 'Drive', 'Serial', 'DestroyDataOn', 'Model'
$BuiltInNames = @{}

function Register-Completer {
    $commands = [IO.Directory]::GetFiles([IO.Path]::Combine($ModuleRoot, 'Commands'), '*.ps1') | ForEach-Object { [IO.Path]::GetFileNameWithoutExtension($_) }
    $complete = {
        param([string] $Command, [string] $Parameter, [string] $Word, [object] $Tree, [Collections.IDictionary] $Bound)

        $ErrorActionPreference = 'Stop'
        $WarningPreference = $VerbosePreference = 'SilentlyContinue'
        Get-Completion $Command $Parameter $Word $Bound
    }
    foreach ($name in @($ProfileKinds.Keys) + $DriveParameters) {
        Register-ArgumentCompleter -CommandName $commands -ParameterName $name -ScriptBlock $complete
    }
    Register-ArgumentCompleter -CommandName Get-NumaIoProfile -ParameterName Name -ScriptBlock $complete
}

function Get-Completion {
    param([string] $Command, [string] $Parameter, [string] $Word, [Collections.IDictionary] $Bound)

    try {
        $choices = if ($Parameter -in $DriveParameters) { Get-DriveChoice $Parameter $Bound } else { Get-ProfileChoice $ProfileKinds[$Parameter] }
    }
    catch {
        # The command itself will say what is wrong.
        $choices = @()
    }
    foreach ($choice in @($choices | Where-Object { $_ -and $_.Value.StartsWith($Word.Trim("'", '"'), [StringComparison]::OrdinalIgnoreCase) })) {
        [Management.Automation.CompletionResult]::new((ConvertTo-Word $choice.Value), $choice.Value, 'ParameterValue', $choice.Tip)
    }
    if ($ProfileKinds[$Parameter] -and $Parameter -ne 'CurrentNumaProfile' -and $Command -ne 'Import-NumaIoResult') {
        Get-FileCompletion $Word
    }
}

# PowerShell escapes brackets for a path that may hold wildcards, and ours are literal.
function Get-FileCompletion {
    param([string] $Word)

    foreach ($file in [Management.Automation.CompletionCompleters]::CompleteFilename($Word)) {
        [Management.Automation.CompletionResult]::new(($file.CompletionText -replace '`+(?=[\[\]])'), $file.ListItemText, $file.ResultType, $file.ToolTip)
    }
}

function Get-ProfileChoice {
    param([string] $Kind)

    $tool = Find-Tool
    if (-not $BuiltInNames[$tool]) {
        $BuiltInNames[$tool] = Invoke-Tool 'profiles'
    }
    foreach ($list in @($BuiltInNames[$tool].PSObject.Properties | Where-Object { -not $Kind -or $_.Name -eq $Kind })) {
        $list.Value | ForEach-Object { @{ Value = $_; Tip = "$_ (built in)" } }
    }
}

function Get-DriveChoice {
    param([string] $Parameter, [Collections.IDictionary] $Bound)

    # This computer's drives are not those of another server.
    if ($Bound['ComputerName'] -or $Bound['HostName'] -or $Bound['Session']) {
        return
    }
    $drives = @((Invoke-Tool @('topology'; if ($Bound['Machine']) { '--machine', (Resolve-FileOrName $Bound['Machine']) })).Drives)
    if ($Parameter -eq 'Model') {
        return $drives | Where-Object { $_.Model } | Group-Object Model | ForEach-Object { @{ Value = $_.Name; Tip = "Drives: $($_.Count)" } }
    }
    foreach ($drive in @($drives | Where-Object { $_.Serial -and -not ($_.InUse -and $Parameter -eq 'DestroyDataOn') })) {
        @{ Value = $drive.Serial; Tip = @("$($drive.Model) at $($drive.Path)".Trim(); $drive.InUse) -join '; ' }
    }
}

# Without quotes, a serial such as 0012E3 would be read as a number.
function ConvertTo-Word {
    param([string] $Text)

    if ($Text -cmatch '^[A-Za-z][\w.-]*\z') {
        return $Text
    }
    "'$([Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($Text))'"
}
