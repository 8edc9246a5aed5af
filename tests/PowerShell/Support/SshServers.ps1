# SSH servers on loopback. Keys, configuration, state and home folders are all in the lab's folder.

$Sshd = '/usr/sbin/sshd'

# PowerShell starts the ssh that it finds on the PATH. This one reads no file of the user's.
function New-SshClient {
    $folder = Join-Path $PWD.ProviderPath 'ssh'
    $config = Write-Text 'ssh/config' (@(
            "IdentityFile `"$folder/key`"", 'IdentitiesOnly yes', 'IdentityAgent none', 'BatchMode yes', 'LogLevel ERROR'
            "UserKnownHostsFile `"$folder/known_hosts`"", 'GlobalKnownHostsFile /dev/null', 'HostKeyAlias lab', 'HostName 127.0.0.1'
        ) -join "`n")
    'key', 'host' | ForEach-Object { sh -c 'ssh-keygen -q -t ed25519 -N "" -f "$0"' "$folder/$_" }
    $null = Write-Text 'ssh/known_hosts' "lab $([IO.File]::ReadAllText("$folder/host.pub"))"
    # PowerShell itself crashes if it writes to an ssh that has just ended, so cat takes what comes late.
    chmod +x (Write-Text 'ssh/bin/ssh' @"
#!/bin/sh
exec 3<&0
'$((Get-Command ssh -CommandType Application)[0].Source)' -F '$config' "`$@"
status=`$?
cat <&3 >/dev/null 2>&1 &
exit `$status
"@)
    "$folder/bin"
}

function New-SshServer {
    param([string] $Name)

    $keys = Join-Path $PWD.ProviderPath 'ssh'
    $folder = Join-Path $PWD.ProviderPath $Name
    $server = @{ Folder = $folder; Port = Get-FreePort; Log = "$folder/launches.log"; Process = $null }
    # A session leaves its process id, so that a test can cut it.
    $null = Write-Text "$Name/session.sh" @"
echo `$PPID >'$folder/connection.pid'
export HOME='$folder' XDG_DATA_HOME='$folder/data' NUMAIO_STATE_DIR='$folder/state' NUMAIO_ENGINE_TIMEOUT=300
export STANDIN_LOG='$($server.Log)' STANDIN_FAST=1 DOTNET_ROOT='$env:DOTNET_ROOT'
export DOTNET_TC_CallCounting=0 DOTNET_EnableWriteXorExecute=0
exec '$Shell' '$($ShellArguments -join "' '")' -sshs
"@
    $null = Write-Text "$Name/sshd_config" (@(
            'ListenAddress 127.0.0.1', "Port $($server.Port)", "HostKey `"$keys/host`"", "AuthorizedKeysFile `"$keys/key.pub`"", 'PidFile none'
            'UsePAM no', 'StrictModes no', 'PasswordAuthentication no', 'PermitUserRC no', "Subsystem powershell exec sh '$folder/session.sh'"
        ) -join "`n")
    $server
}

function Start-SshServer {
    param([hashtable] $Server)

    # As root, sshd wants the empty folder that its service would make.
    if ([Environment]::UserName -eq 'root') {
        $null = [IO.Directory]::CreateDirectory('/run/sshd')
    }
    $log = "$($Server.Folder)/sshd.log"
    [IO.File]::WriteAllText($log, '')
    $Server.Process = [Diagnostics.Process]::Start($Sshd, "-D -f `"$($Server.Folder)/sshd_config`" -E `"$log`"")
    Wait-Until 'sshd listens' { (Get-Content -LiteralPath $log) -match 'Server listening' } 30
}

function Stop-SshServer {
    param([hashtable] $Server)

    if ($Server.Process -and -not $Server.Process.HasExited) {
        $Server.Process.Kill()
        $Server.Process.WaitForExit()
    }
}

# Ends the sshd process that serves the latest connection.
function Disconnect-SshServer {
    param([hashtable] $Server)

    Stop-Process -Id (Get-Content -LiteralPath "$($Server.Folder)/connection.pid") -Force
}
