# The option of numaio that each parameter stands for.
$OptionNames = [ordered]@{
    Drive = '--drives'; DriveCount = '--drive-counts'; Warmup = '--warmup'; Duration = '--duration'; Repeats = '--repeats'
    Model = '--model'; Threads = '--threads'; QueueDepth = '--queue-depth'; Target = '--target'; MaxP99 = '--max-p99'
    NumaProfile = '--numa-profiles'; CurrentNumaProfile = '--numa-profile'; Machine = '--machine'; Spec = '--spec'
    EnginePath = '--engine-path'; ScratchPath = '--scratch'; RetryFailed = '--retry-failed'; Budget = '--budget'
    DestroyDataOn = '--destroy-data-on'; AllowCommands = '--allow-commands'; Trace = '--trace'; KeepTrace = '--keep-trace'
    Purge = '--purge'; Bmc = '--bmc'; BmcThumbprint = '--bmc-thumbprint'; Reboot = '--reboot'; SelfTest = '--self-test'; NoPrecondition = '--no-precondition'
    Engine = '--engine'; Investigate = '--investigate'
}

function ConvertTo-Option {
    param([Collections.IDictionary] $Parameters, [Collections.IDictionary] $Names = $OptionNames)

    foreach ($name in @($Names.Keys | Where-Object { $_ -in $Parameters.Keys })) {
        $value = $Parameters[$name]
        if ($value -is [switch] -or $value -is [bool]) {
            if ($value) { $Names[$name] }
        }
        else {
            # A cast, unlike -join, writes numbers the same way in every culture.
            $Names[$name]
            @($value | ForEach-Object { [string] $_ }) -join ','
        }
    }
    if ('BmcCredential' -in $Parameters.Keys) {
        '--bmc-user'
        $Parameters['BmcCredential'].UserName
    }
}

function ConvertTo-SpecOption {
    param([object[]] $Spec)

    if ($Spec) {
        ConvertTo-Option @{ Spec = @($Spec | ForEach-Object { Resolve-FileOrName $_ }) }
    }
}

$CommandNames = [ordered]@{
    'numaio topology' = 'Get-NumaIoDrive'; 'numaio profiles' = 'Get-NumaIoProfile'; 'numaio plan' = 'Get-NumaIoPlan'
    'numaio results' = 'Get-NumaIoResult'; 'numaio stop' = 'Stop-NumaIoCampaign'; 'numaio doctor' = 'Test-NumaIoHost'
}

# The messages of numaio name its options and commands.
function Get-ParameterHint {
    param([string] $Message)

    $names = $OptionNames + @{ OutputPath = '--out'; Detach = '--detach'; BmcCredential = '--bmc-user' }
    $pairs = @($names.Keys | Where-Object { $Message -match "(?<![\w-])$($names[$_])(?![\w-])" } | ForEach-Object { "$($names[$_]) is -$_" })
    $pairs += @($CommandNames.Keys | Where-Object { $Message -cmatch "$_\b(?! --json)" } | ForEach-Object { "$_ is $($CommandNames[$_])" })
    if ($pairs) {
        "`nIn PowerShell, $($pairs -join ' and ')."
    }
}

# The password goes in the environment of numaio alone, never on a command line.
function Get-BmcEnvironment {
    param([Collections.IDictionary] $Parameters)

    if ('BmcCredential' -in $Parameters.Keys) {
        return @{ NUMAIO_BMC_PASSWORD = $Parameters['BmcCredential'].GetNetworkCredential().Password }
    }
    @{}
}

# A search that found nothing must not come to mean "every drive".
function ConvertTo-Serial {
    param([object[]] $Drives)

    if (-not $Drives) {
        throw (New-Failure 'no-drives' 'The list of drives is empty, so nothing was done. Check the filter, or leave the drives out to use those of the campaign.')
    }
    foreach ($drive in $Drives) {
        $serial = if ($drive -is [ValueType] -or $drive -is [string]) { [string] $drive } else { Get-Value $drive 'Serial' }
        if (-not "$serial".Trim()) {
            throw (New-Failure 'no-serial' "'$(Get-Value $drive 'Path')' has no serial number, so nothing was done. Give serials, or drives from Get-NumaIoDrive that have one." $drive)
        }
        $serial
    }
}

# The parameters of the command line, with what the whole pipeline gave: drives, or campaign files.
function Get-CampaignSetting {
    param([Management.Automation.PSCmdlet] $Cmdlet, [hashtable] $Named, [object[]] $Piped)

    $settings = $Named.Clone()
    if ($Cmdlet.MyInvocation.ExpectingInput) {
        if (-not $Piped) {
            throw (New-Failure 'no-drives' 'The pipeline gave no drive and no campaign, so nothing was done. Check the filter, or leave the pipeline out.')
        }
        $files, $drives = @($Piped).Where({ $_ -is [IO.FileSystemInfo] }, 'Split')
        if ($files -and ($settings['Campaign'] -or -not $Cmdlet.MyInvocation.MyCommand.Parameters.ContainsKey('Campaign'))) {
            throw (New-Failure 'bad-arguments' "$($files[0].Name) was piped in where drives were expected. Pipe a campaign or name one, and give each path by its parameter's name." $files[0])
        }
        if ($files) { $settings.Campaign = @($files) }
        if ($drives.Count -gt 0) { $settings.Drive = @($drives) }
    }
    if ($settings.ContainsKey('Campaign')) {
        $settings.Campaign = @($settings.Campaign | ForEach-Object { Resolve-FileOrName $_ })
    }
    if ($settings.ContainsKey('Drive')) {
        $settings.Drive = @(ConvertTo-Serial $settings.Drive)
    }
    if ($settings.ContainsKey('DestroyDataOn')) {
        $settings.DestroyDataOn = @(ConvertTo-Serial $settings.DestroyDataOn)
    }
    if ($settings.ContainsKey('Spec')) {
        $settings.Spec = @($settings.Spec | ForEach-Object { Resolve-FileOrName $_ })
    }
    $settings
}

# For a command that fills one results folder.
function Get-RunSetting {
    param([Management.Automation.PSCmdlet] $Cmdlet, [hashtable] $Named, [object[]] $Piped)

    $settings = Get-CampaignSetting $Cmdlet $Named $Piped
    if ($settings['Campaign']) {
        if ($settings.Campaign.Count -gt 1) {
            throw (New-Failure 'bad-arguments' "-OutputPath holds one campaign, and $($settings.Campaign.Count) were given. Use ForEach-Object, with a folder for each.")
        }
        $settings.Campaign = $settings.Campaign[0]
    }
    $settings
}

function Resolve-LocalSetting {
    param([hashtable] $Settings)

    $local = $Settings.Clone()
    foreach ($name in $Settings.Keys) {
        if ($name -in 'EnginePath', 'ScratchPath') {
            $local[$name] = Resolve-FullPath $Settings[$name]
        }
        elseif ($name -eq 'Machine') {
            $local[$name] = Resolve-FileOrName $Settings[$name]
        }
    }
    $local
}

function Confirm-Campaign {
    param([Management.Automation.PSCmdlet] $Cmdlet, [hashtable] $Settings, [string] $Server)

    $harms = @(
        if ($Settings['DestroyDataOn']) { "DESTROY ALL DATA on $($Settings.DestroyDataOn -join ', ')" }
        if ($Settings['Bmc'] -and $Settings['Reboot']) { "change the BIOS through $($Settings.Bmc)" }
        if ($Settings['Reboot']) { 'restart the server' }
    )
    $run = if ($Settings['Campaign']) { "Run $($Settings.Campaign)" } else { 'Resume the campaign' }
    Confirm-Action $Cmdlet $Server (@($run) + $harms -join ' and ') -Harmless:(-not $harms)
}
