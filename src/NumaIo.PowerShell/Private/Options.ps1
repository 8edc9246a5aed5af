# The option of numaio that each parameter stands for.
$OptionNames = [ordered]@{
    Drive = '--drives'; DriveCount = '--drive-counts'; Warmup = '--warmup'; Duration = '--duration'; Repeats = '--repeats'
    Model = '--model'; Threads = '--threads'; QueueDepth = '--queue-depth'; Target = '--target'; MaxP99 = '--max-p99'
    NumaProfile = '--numa-profiles'; CurrentNumaProfile = '--numa-profile'; Machine = '--machine'; Spec = '--spec'
    EnginePath = '--engine-path'; ScratchPath = '--scratch'; RetryFailed = '--retry-failed'; Budget = '--budget'
    DestroyDataOn = '--destroy-data-on'; AllowCommands = '--allow-commands'; Trace = '--trace'; KeepTrace = '--keep-trace'
    Purge = '--purge'; Bmc = '--bmc'; BmcThumbprint = '--bmc-thumbprint'; Reboot = '--reboot'; SelfTest = '--self-test'; NoPrecondition = '--no-precondition'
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

# The messages of numaio name its options.
function Get-ParameterHint {
    param([string] $Message)

    $names = $OptionNames + @{ OutputPath = '--out'; BmcCredential = '--bmc-user' }
    $pairs = @($names.Keys | Where-Object { $Message -match "(?<![\w-])$($names[$_])(?![\w-])" } | ForEach-Object { "$($names[$_]) is -$_" })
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

# The bound parameters of a command that takes a campaign, with the drives of the whole pipeline.
function Get-CampaignSetting {
    param([Management.Automation.PSCmdlet] $Cmdlet, [object[]] $Drives)

    $settings = @{} + $Cmdlet.MyInvocation.BoundParameters
    if ($Cmdlet.MyInvocation.ExpectingInput -or $settings.ContainsKey('Drive')) {
        $settings.Drive = @(ConvertTo-Serial $Drives)
    }
    if ($settings.ContainsKey('DestroyDataOn')) {
        $settings.DestroyDataOn = @(ConvertTo-Serial $settings.DestroyDataOn)
    }
    if ($settings.ContainsKey('Spec')) {
        $settings.Spec = @($settings.Spec | ForEach-Object { Resolve-FileOrName $_ })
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
