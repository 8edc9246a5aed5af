BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab
}

AfterAll { Exit-Lab $lab }

Describe 'A campaign in an awkward folder, under a culture with a decimal comma' {
    BeforeAll {
        $name = "it's [a] `$run $([char] 0xFC)$([char] 0x4E2D)"
        $null = New-PSDrive Lab FileSystem $lab.Folder
        Push-Location Lab:
        $culture = [Threading.Thread]::CurrentThread.CurrentCulture
        [Threading.Thread]::CurrentThread.CurrentCulture = 'de-DE'
        $result = Invoke-NumaIoCampaign one-file.json -OutputPath "./$name/" -Repeats 2 -ErrorAction Stop
        $faster = Use-Environment @{ STANDIN_IOPS = '10400' } { Invoke-NumaIoCampaign one-file.json faster -Repeats 2 }
    }

    AfterAll {
        [Threading.Thread]::CurrentThread.CurrentCulture = $culture
        Pop-Location
        Remove-PSDrive Lab
    }

    It 'is measured there, and comes back as typed objects' {
        $result.State | Should -Be 'complete'
        $result.Report | Should -BeExactly ([IO.Path]::Combine($lab.Folder, $name, 'report.html'))
        $result.Points[0].Iops | Should -Be 10000
        $result.Points[0].MibPerSecond | Should -Be 39.0625
        $result.Points[0].Drives[0].LatencyMs.Read.P99 | Should -BeGreaterThan 0
        $result.Points[0].LatencyMs.All.P99 | Should -Be $result.Points[0].P99LatencyMs
        $result.Points[0].LatencyMs.All.P999999 | Should -BeNullOrEmpty
        ([datetime]::Now - $result.FinishedAt).TotalMinutes -as [int] | Should -BeIn (0..10)
        $result.Points | Out-String | Should -Match 'randread-4k +1x32 +local +1 +10\.000 '
    }

    It 'is read from a path, a folder object or a result' {
        ($name, (Get-Item -LiteralPath $name), $result | Get-NumaIoResult).Points.Runs | Should -Be 2, 2, 2
    }

    It 'is still read when the folder before it is missing' {
        $read = Get-NumaIoResult absent, $name -ErrorAction Continue 2>&1
        $read[0] | Should -BeOfType ([Management.Automation.ErrorRecord])
        $read[1].State | Should -Be 'complete'
    }

    It 'does not swallow an error further down the pipeline' {
        { Get-NumaIoResult $name | ForEach-Object { throw 'mine' } } | Should -Throw 'mine'
    }

    It 'is exported as HTML, CSV and JUnit' {
        $files = $result | Export-NumaIoReport -OutputPath 'out/r[1].html' -CsvPath out/points.csv -JUnitPath out/verdicts.xml
        $files.Name | Should -Be 'r[1].html', 'points.csv', 'verdicts.xml'
        $files.Exists | Should -Not -Contain $false
        (Import-Csv out/points.csv).iops | Should -Be 10000
    }

    It 'is judged by another spec, and keeps its own report' {
        Set-Content sheet.json '{ "ratings": { "pattern": "random", "blockSize": "4KiB", "writePercent": 0, "iops": 9000 } }'
        $before = (Get-FileHash -LiteralPath $result.Report).Hash
        $judged = $result | Get-NumaIoResult -Spec sheet.json
        $judged.Verdict, $judged.RejudgedBy[0], [int] $judged.Verdicts[-1].MarginPercent | Should -Be 'pass', 'sheet', 11
        $files = $result | Export-NumaIoReport -Spec sheet.json -JUnitPath sheet.xml
        $files.Name | Should -Be "$name-sheet.html", 'sheet.xml'
        Get-Content sheet.xml -Raw | Should -Match 'judged by sheet'
        (Get-FileHash -LiteralPath $result.Report).Hash | Should -Be $before
    }

    It 'is compared, and a regression is a verdict and not an error' {
        ($result | Compare-NumaIoResult $faster -TolerancePercent 4.5 -ErrorAction Stop).Verdict | Should -Be 'pass'
        $comparison = Compare-NumaIoResult faster $name -TolerancePercent 2.5 -ErrorAction Stop
        $comparison.Verdict, $comparison.TolerancePercent | Should -Be 'regression', 2.5
        $comparison | Out-String -Width 200 | Should -Match '-3,8 +regression'
    }

    It 'is compared on a tail, into files' {
        $comparison = Compare-NumaIoResult faster $name -Gate iops, readMax -HtmlPath 'out/c[1].html' -CsvPath out/c.csv -JUnitPath out/c.xml -ErrorAction Stop
        $comparison.Gates | Should -Be 'iops', 'readMax'
        (Import-Csv out/c.csv | Where-Object gated -EQ True).figure | Should -Be 'iops', 'readMaxLatencyMs'
        ([xml] (Get-Content out/c.xml -Raw)).testsuites.tests | Should -Be 3
        Get-Content -LiteralPath 'out/c[1].html' -Raw | Should -Match 'read max latency'
    }

    It 'gives its raw output to Import-NumaIoResult, whose runs make a report' {
        $runs = Get-ChildItem -LiteralPath $result.Folder -Recurse -Filter 1.stdout | Import-NumaIoResult -OutputPath imported
        $runs.Iops | Should -Be 10000, 10000
        ($runs | Export-NumaIoReport).FullName | Should -Be ([IO.Path]::Combine($lab.Folder, 'imported', 'report.html'))
    }
}

Describe 'Invoke-NumaIoCampaign' {
    It 'starts nothing for an empty pipeline' {
        { @() | Invoke-NumaIoCampaign one-file.json none -ErrorAction Stop } | Should -Throw -ErrorId 'no-drives,Invoke-NumaIoCampaign'
        'none' | Should -Not -Exist
    }

    It 'obeys -WhatIf, and that of the script that calls it' {
        Invoke-NumaIoCampaign one-file.json what-if -WhatIf 6>$null
        & (Write-Text caller.ps1 '[CmdletBinding(SupportsShouldProcess)] param() Invoke-NumaIoCampaign one-file.json what-if') -WhatIf 6>$null
        'what-if' | Should -Not -Exist
    }

    It 'obeys the ErrorActionPreference of the script that calls it' {
        { & (Write-Text strict.ps1 '$ErrorActionPreference = "Stop"; Invoke-NumaIoCampaign absent.json none; "went on"') } | Should -Throw -ErrorId 'file-not-found,*'
    }

    It 'refuses <Option> when nobody can confirm it' -ForEach @(@{ Option = '-DestroyDataOn S1' }, @{ Option = '-Reboot' }) {
        $started = Start-Script ([scriptblock]::Create("Invoke-NumaIoCampaign one-file.json unconfirmed $Option"))
        Receive-Script $started
        $started.Session.Streams.Error.FullyQualifiedErrorId | Should -Be 'confirmation-needed,Invoke-NumaIoCampaign'
        'unconfirmed' | Should -Not -Exist
    }

    It 'does not take an answer from redirected input' {
        'y' | & $Shell @ShellArguments -Command "Import-Module '$Manifest'; try { Invoke-NumaIoCampaign one-file.json piped -DestroyDataOn S1 -ErrorAction Stop } catch { `$_.FullyQualifiedErrorId }" |
            Should -Be 'confirmation-needed,Invoke-NumaIoCampaign'
    }

    It 'returns failed runs and a failed verdict as states' {
        $campaign = Write-Text judged.json ($OneFile -replace '}$', ', "validation": { "require": [ { "p99Latency": "1 us" } ] } }')
        $result = Use-Environment @{ STANDIN_FAULT = 'fail' } { Invoke-NumaIoCampaign $campaign judged -ErrorAction Stop -WarningVariable warned 3>$null; $script:said = $warned }
        $result.State, $result.Verdict, $result.FailedRuns.Count | Should -Be 'complete', 'fail', 1
        $said -match 'Failed runs' | Should -Not -BeNullOrEmpty
    }

    It 'returns a pause for a BIOS change as a state' {
        $result = Invoke-NumaIoCampaign one-file.json paused -Machine (Write-Machine) -NumaProfile nps1, nps4 -CurrentNumaProfile nps1 -ErrorAction Stop -WarningAction SilentlyContinue
        $result.State | Should -Be 'paused'
        $result.Note | Should -Match 'nps4'
    }

    It 'shows progress, stops the engine on Ctrl-C, and resumes' {
        $log = Join-Path $lab.Folder 'hung.log'
        Use-Environment @{ STANDIN_FAULT = 'hang'; STANDIN_FAULT_AFTER = '1'; STANDIN_LOG = $log } {
            $started = Start-Script { Invoke-NumaIoCampaign one-file.json stopped -Repeats 2 }
            Wait-Until 'the second run shows' { @(Get-Launch).Count -eq 2 -and $started.Session.Streams.Progress.ReadAll().PercentComplete -contains 50 }
            $started.Session.Stop()
        }
        Get-Process -Id @(Get-Launch $log)[1].pid -ErrorAction Ignore | Should -BeNullOrEmpty
        'stopped/*.dat' | Should -Not -Exist
        (Get-NumaIoResult stopped).State | Should -Be 'interrupted'
        (Invoke-NumaIoCampaign -OutputPath stopped).Points[0].Runs | Should -Be 2
    }

    It 'detaches, until Stop-NumaIoCampaign' {
        $result = Use-Environment @{ STANDIN_FAST = $null } { Invoke-NumaIoCampaign one-file.json detached -Duration 200 -Detach }
        $stop = $result | Stop-NumaIoCampaign
        $result.State, $stop.WasRunning, $stop.State | Should -Be 'running', $true, 'interrupted'
    }

    It 'measures with the real engine' -Tag Rig {
        $result = Use-Environment @{ NUMAIO_FIO = $null; NUMAIO_DISKSPD = $lab.Saved.NUMAIO_DISKSPD } { Invoke-NumaIoCampaign quick real -Repeats 1 -Duration 1 -ErrorAction Stop }
        $result.Points.DriveCount | Should -Be 1, 2
        $result.Points | ForEach-Object { $_.Iops | Should -BeGreaterThan 0 }
    }
}
