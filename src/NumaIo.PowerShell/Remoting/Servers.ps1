# The servers that the parameters name, each with all that its thread needs to know.
function Get-Server {
    param([hashtable] $Settings)

    $servers = @(
        foreach ($session in $Settings['Session']) {
            @{ ConnectionInfo = $session.Runspace.OriginalConnectionInfo; Runspace = $session.Runspace }
        }
        foreach ($name in @($Settings['ComputerName'] | Where-Object { $_ } | Group-Object | ForEach-Object { $_.Name })) {
            @{ ConnectionInfo = New-WinRMConnection $name $Settings; Runspace = $null }
        }
        foreach ($name in @($Settings['HostName'] | Where-Object { $_ } | Group-Object | ForEach-Object { $_.Name })) {
            @{ ConnectionInfo = New-SshConnection $name $Settings; Runspace = $null }
        }
    )
    $taken = @{}
    foreach ($server in $servers) {
        $name = Get-ServerName $server.ConnectionInfo
        $taken[$name]++
        $server.Name = if ($taken[$name] -eq 1) { $name } else { "${name}_$($taken[$name])" }
        [hashtable]::Synchronized($server + @{
                OwnsRunspace = $false; Facts = $null; Tool = $null; Started = $false; Cancelled = $false; Progress = $null; Status = 'Connecting'
                Silence = [Diagnostics.Stopwatch]::new(); Drops = 0; Resumes = 0; StartBoot = $null; Outcome = $null; Failure = $null; Stage = $null
            })
    }
}

# Names the server's subfolder. It does not depend on the other servers, so a later command may name only some of them.
function Get-ServerName {
    param([Management.Automation.Runspaces.RunspaceConnectionInfo] $ConnectionInfo)

    $port = Get-Value $ConnectionInfo 'Port'
    $name = $ConnectionInfo.ComputerName.ToLowerInvariant() -replace '[^\w.-]|^\.|\.$', '_'
    if ($port -and $port -notin 22, 80, 443, 5985, 5986) { "$name-$port" } else { $name }
}

function New-WinRMConnection {
    param([string] $Name, [hashtable] $Settings)

    $endpoint = $ExecutionContext.SessionState.PSVariable.GetValue('PSSessionConfigurationName', 'http://schemas.microsoft.com/powershell/Microsoft.PowerShell')
    $port = if ($Settings['Port']) { $Settings.Port } elseif ($Settings['UseSSL']) { 5986 } else { 5985 }
    $info = [Management.Automation.Runspaces.WSManConnectionInfo]::new([bool] $Settings['UseSSL'], $Name, $port, '/wsman', $endpoint, [pscredential] $Settings['Credential'])
    $options = $ExecutionContext.SessionState.PSVariable.GetValue('PSSessionOption')
    if ($options -is [Management.Automation.Remoting.PSSessionOption]) {
        $info.SetSessionOptions($options)
    }
    $info
}

function New-SshConnection {
    param([string] $Name, [hashtable] $Settings)

    $type = 'Management.Automation.Runspaces.SSHConnectionInfo' -as [type]
    if (-not $type) {
        throw (New-Failure 'ssh-unsupported' 'Remoting over SSH needs PowerShell 7. Run this in pwsh, or use -ComputerName for WinRM.')
    }
    $user = $Settings['UserName']
    if ($Name -match '^(.+)@([^@]+)$') {
        $user, $Name = $Matches[1], $Matches[2]
    }
    $key = if ($Settings['KeyFilePath']) { Resolve-FullPath $Settings.KeyFilePath } else { [NullString]::Value }
    $type::new([string] $user, $Name, $key, [int] $Settings['Port'])
}

# The command's settings with one server's own on top.
function Merge-HostSetting {
    param([hashtable] $Settings, [string] $Name)

    $merged = $Settings.Clone()
    if (-not $Settings.ContainsKey('PerHost')) {
        return $merged
    }
    $own = $Settings.PerHost[$Name]
    if ($own -isnot [Collections.IDictionary]) {
        throw (New-Failure 'bad-arguments' "-PerHost has no table for $Name, so nothing was started. Add '$Name' = @{ }, with what differs there." $Name)
    }
    $allowed = 'Drive', 'DriveCount', 'DestroyDataOn', 'CurrentNumaProfile', 'Machine', 'ScratchPath', 'Bmc', 'BmcCredential', 'BmcThumbprint'
    foreach ($key in $own.Keys) {
        if ($key -notin $allowed) {
            throw (New-Failure 'bad-arguments' "-PerHost cannot set '$key' for $Name. It can set $($allowed -join ', ')." $Name)
        }
        $merged[$key] = if ($key -in 'Drive', 'DestroyDataOn') { @(ConvertTo-Serial $own[$key]) } else { $own[$key] }
    }
    $merged
}
