BeforeDiscovery {
    $noRig = $PSVersionTable.PSEdition -ne 'Core' -or -not [IO.File]::Exists('/usr/sbin/sshd')
}

BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    . (Join-Path $PSScriptRoot 'Support/SshServers.ps1')
    $lab = Enter-Lab
}

AfterAll { Exit-Lab $lab }

Describe 'Two SSH servers on loopback (needs Linux and sshd)' -Tag Rig -Skip:$noRig {
    BeforeAll {
        $lab.Saved += Set-Environment @{ PATH = "$(New-SshClient):$env:PATH" }
        # The module hashes and copies all of numaio for every server. One test sends the real build, and the rest this launcher.
        $realBuild = $env:NUMAIO_EXE
        $env:NUMAIO_EXE = Write-Text 'launcher/numaio' "#!/bin/sh`nexec '$realBuild' `"`$@`"`n"
        $one, $two = $servers = 'one', 'two' | ForEach-Object { New-SshServer $_ }
        $servers | ForEach-Object { Start-SshServer $_ }
        # The engine for the module to copy: the stand-in, whose runs last for as long as a test holds them.
        $engine = Write-Text 'engine/fio' @"
#!/bin/sh
[ ! -e "`$HOME/iops" ] || export STANDIN_IOPS="`$(cat "`$HOME/iops")"
'$StandIn' "`$@" || exit
case "`$*" in *--runtime*) echo >"`$HOME/loading"; while [ -e "`$HOME/hold" ]; do sleep 0.1; done ;; esac
"@

        function Suspend-Engine {
            param([hashtable] $Server)

            [IO.File]::Delete("$($Server.Folder)/loading")
            [IO.File]::Delete($Server.Log)
            [IO.File]::WriteAllText("$($Server.Folder)/hold", '')
        }

        function Wait-Engine {
            param([hashtable] $Server, [hashtable] $Started)

            Wait-Until 'the engine has started' { $Started.Pending.IsCompleted -or [IO.File]::Exists("$($Server.Folder)/loading") } 300
            $Started.Session.Streams.Error.ReadAll() | Should -BeNullOrEmpty
        }

        function Resume-Engine {
            param([hashtable] $Server)

            [IO.File]::Delete("$($Server.Folder)/hold")
        }
    }

    AfterAll {
        Get-PSSession | Remove-PSSession
        $servers | ForEach-Object { Resume-Engine $_; Stop-SshServer $_ }
    }

    It 'run a campaign side by side, survive a cut connection, and yield one fleet report' {
        $null = Write-Text 'specs/lab.json' '{ "source": "Made up", "tolerance": "5%", "ratings": [ { "pattern": "random", "blockSize": "4KiB", "writePercent": 0, "iops": 1 } ] }'
        $campaign = Write-Text 'campaigns/fleet [1].json' ($OneFile -replace '}$', ', "validation": { "specs": ["../specs/lab.json"] } }')
        $sessions = $servers | ForEach-Object { New-PSSession -HostName 127.0.0.1 -Port $_.Port }
        $servers | ForEach-Object { Suspend-Engine $_ }
        $started = Start-Script { Invoke-NumaIoCampaign $args[0] fleet -Session $args[1] -EnginePath $args[2] -Repeats 2 } $campaign, $sessions, $engine
        $servers | ForEach-Object { Wait-Engine $_ $started }

        Disconnect-SshServer $one
        $servers | ForEach-Object { Resume-Engine $_ }
        $results = Receive-Script $started

        $started.Session.Streams.Error | Should -BeNullOrEmpty
        "$($started.Session.Streams.Warning)" | Should -Match "127.0.0.1-$($one.Port): The connection was lost"
        $sessions.State | Should -Be 'Broken', 'Opened'
        $results.State | Should -Be 'complete', 'complete'
        $results.Verdicts.Spec | Should -Contain 'lab'
        $results.Folder | Should -Be ($servers | ForEach-Object { "$($lab.Folder)/fleet/127.0.0.1-$($_.Port)" })
        $servers | ForEach-Object { @(Get-Launch $_.Log).Count | Should -Be 2 }
        $report = $results | Export-NumaIoReport
        $report.FullName | Should -Be "$($lab.Folder)/fleet/fleet-report.html"
        $servers | ForEach-Object { $report.FullName | Should -FileContentMatch "127.0.0.1-$($_.Port)" }
        (Get-NumaIoResult fleet).Points.Runs | Should -Be 2, 2
    }

    It 'go on when one is lost for good, which the same command picks up later without starting anything twice' {
        $sessions = $servers | ForEach-Object { New-PSSession -HostName 127.0.0.1 -Port $_.Port }
        $servers | ForEach-Object { Suspend-Engine $_ }
        $command = { Invoke-NumaIoCampaign one-file.json later -Session $args[0] -EnginePath $args[1] -ReconnectMinutes 0.02 -Verbose }
        $started = Start-Script $command $sessions, $engine
        $servers | ForEach-Object { Wait-Engine $_ $started }

        Stop-SshServer $one
        Disconnect-SshServer $one
        $servers | ForEach-Object { Resume-Engine $_ }
        (Receive-Script $started).State | Should -Be 'failed', 'complete'
        $started.Session.Streams.Error.FullyQualifiedErrorId | Should -Be 'host-unreachable,Invoke-NumaIoCampaign'

        Start-SshServer $one
        $again = Start-Script $command $sessions, $engine
        (Receive-Script $again).State | Should -Be 'complete', 'complete'
        $servers | ForEach-Object { @(Get-Launch $_.Log).Count | Should -Be 1 }
        $again.Session.Streams.Verbose.Message -match 'Copying' -replace '.*Copying (\d+) .*', '$1' | Select-Object -Unique | Should -Be 0
    }

    It 'run the real build from the copy that they are sent' {
        $result = Use-Environment @{ NUMAIO_EXE = $realBuild } {
            Invoke-NumaIoCampaign one-file.json copied -HostName 127.0.0.1 -Port $one.Port -EnginePath $engine -ErrorAction Stop
        }
        $result.State, $result.Points[0].Iops | Should -Be 'complete', 10000
        "$($result.Folder)/report.html" | Should -FileContentMatch '<svg'
        Get-ChildItem -LiteralPath $one.Folder -Recurse -Filter numaio.dll | Should -HaveCount 1
    }

    It 'make their own checks under -WhatIf, and are left as they were' {
        $remote = @{ HostName = '127.0.0.1'; Port = $two.Port; EnginePath = $engine; RemotePath = "$($two.Folder)/new/root"; WhatIf = $true; ErrorAction = 'Stop' }
        "$(Invoke-NumaIoCampaign one-file.json unmade @remote 6>&1)" | Should -BeLike "*passed every check*Would create, fill and remove $($two.Folder)/new/root/*"
        { Invoke-NumaIoCampaign one-file.json unmade @remote -DriveCount 5 } | Should -Throw "127.0.0.1-$($two.Port): *" -ErrorId 'campaign-invalid,*'
        'unmade', "$($two.Folder)/new" | Should -Not -Exist

        $remote.Remove('RemotePath')
        "$(Invoke-NumaIoCampaign one-file.json later @remote -Repeats 3 6>&1)" | Should -BeLike '*Steps to go: 2,*'
    }

    It 'stop on Ctrl-C, and on Stop-NumaIoCampaign after -Detach' {
        $remote = @{ HostName = '127.0.0.1'; Port = $two.Port }
        Suspend-Engine $two
        $started = Start-Script { $remote = $args[0]; Invoke-NumaIoCampaign one-file.json stopped @remote -EnginePath $args[1] } $remote, $engine
        Wait-Engine $two $started
        $started.Session.Stop()
        (Stop-NumaIoCampaign stopped @remote).WasRunning | Should -BeExactly $false

        (Invoke-NumaIoCampaign one-file.json stopped @remote -EnginePath $engine -Detach).State | Should -Be 'running'
        $stop = Stop-NumaIoCampaign stopped @remote
        $stop.WasRunning, $stop.State | Should -Be $true, 'interrupted'
        Resume-Engine $two
    }

    It 'run the nightly example, which fails on a regression and on a missing server' {
        # Names of the client's own configuration, as a lab would have.
        Add-Content ssh/config "`nHost one`nPort $($one.Port)`nHost two`nPort $($two.Port)`nHost gone`nPort $(Get-FreePort)"
        $script = Join-Path $Root 'scripts/examples/Invoke-Nightly.ps1'
        $machine = Write-Machine
        $nightly = {
            param([string] $Script, [hashtable] $Lab, [datetime] $Date, [string] $Engine, [string] $Machine)

            $defaults = @{ EnginePath = $Engine; Machine = $Machine; DriveCount = 1; Repeats = 2 }
            $defaults.Keys | ForEach-Object { $PSDefaultParameterValues["Invoke-NumaIoCampaign:$_"] = $defaults[$_] }
            & $Script -Lab $Lab -Path nightly -Ssh -Date $Date -Campaign one-file.json | Sort-Object Server
            $LASTEXITCODE
        }
        $rows = Receive-Script (Start-Script $nightly $script, @{ one = 'S1'; two = 'S2' }, '2030-01-01', $engine, $machine)
        $rows[0].Passed, $rows[1].Passed, $rows[2] | Should -Be $true, $true, 0
        (Get-NumaIoResult nightly/2030-01-01).Points.Drives.Serial | Should -Be 'S1', 'S2'

        $null = Write-Text 'two/iops' '8000'
        $rows = Receive-Script (Start-Script $nightly $script, @{ one = 'S1'; two = 'S2'; gone = 'S3' }, '2030-01-02', $engine, $machine)
        $rows[0].Passed, $rows[1].Passed, $rows[2].Passed, $rows[3] | Should -Be $false, $true, $false, 1
        $rows[0].Reason | Should -Match 'Cannot connect'
        $rows[2].Reason | Should -Match '^regression'
    }
}
