BeforeDiscovery {
    $commands = Join-Path (Split-Path -Parent (Split-Path -Parent $PSScriptRoot)) 'src/NumaIo.PowerShell/Commands'
    $examples = foreach ($file in [IO.Directory]::GetFiles($commands)) {
        $function = [Management.Automation.Language.Parser]::ParseFile($file, [ref] $null, [ref] $null).EndBlock.Statements[0]
        $function.GetHelpContent().Examples | ForEach-Object { ($_ -split '\r?\n')[0] }
    }
}

BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    . (Join-Path $PSScriptRoot 'Support/FakeBmc.ps1')
    $lab = Enter-Lab
    $credential = New-TestCredential 'secret'
    $fake = Start-FakeBmc $credential
    $bmc, $thumbprint = $fake.Address, ('AB' * 32)

    # The examples see made-up drives, and never this machine's.
    $machine = Write-Machine
    $PSDefaultParameterValues = @{
        'Get-NumaIoDrive:Machine' = $machine; 'Invoke-NumaIoCampaign:Machine' = $machine; 'Invoke-NumaIoCampaign:Repeats' = 2; 'Invoke-NumaIoCampaign:DriveCount' = 1
        'Invoke-NumaIoTuning:Machine' = $machine; 'Invoke-NumaIoTuning:Threads' = 1; 'Invoke-NumaIoTuning:QueueDepth' = 1; 'Invoke-NumaIoTuning:DriveCount' = 1
        'Invoke-NumaIoInvestigation:Machine' = $machine
        '*-NumaIo*:ErrorAction' = 'Stop'; '*-NumaIo*:WarningAction' = 'SilentlyContinue'
    }
    $firmware = @{ Serial = 'S1', 'S2'; Path = '.'; Campaign = 'one-file.json' }
    $script = Join-Path $Root 'scripts/examples/Compare-Firmware.ps1'
}

AfterAll {
    Stop-FakeBmc $fake
    Exit-Lab $lab
}

# It leaves the folders "before" and "after" for the examples in the help.
Describe 'The firmware example' {
    It 'refuses to compare a firmware with itself, and fails on a slower one' {
        & $script -Stage Before @firmware 6>$null
        $LASTEXITCODE | Should -Be 0
        { & $script -Stage After @firmware } | Should -Throw '*still runs firmware A*'

        $null = Write-Machine -Firmware 'B'
        $comparison = Use-Environment @{ STANDIN_IOPS = '9000' } { & $script -Stage After @firmware }
        $comparison.Verdict, $LASTEXITCODE | Should -Be 'regression', 1
        $comparison.Differences.New | Should -Contain 'B'
    }
}

Describe 'The help' {
    BeforeAll {
        # The servers of the examples do not exist. Remoting.Tests.ps1 runs the same command on real ones.
        Mock Invoke-FleetCampaign -ModuleName NumaIo { Get-NumaIoResult before }
        $null = Write-Text cpu.etl "7 1.000000: 1000000 cpu-clock:`n`tffffffffc0001000 bfq_finish_request ([bfq])`n"
        $null = Write-Text 'old-runs/run.txt' (Get-ChildItem before -Recurse -Filter 1.stdout | Select-Object -First 1 | Get-Content -Raw)
    }

    It 'has a working example: <_>' -ForEach $examples {
        # Investigation.Tests.ps1 runs the experiments, which are many.
        $code = $_ -replace '^\((Invoke-NumaIoInvestigation .*)\).*', '$1 -WhatIf'
        $output = & ([scriptblock]::Create($code)) 6>$null
        $shown = $output | Out-String
        if ($code -notmatch '-WhatIf|Test-NumaIoHost') {
            $shown | Should -Not -BeNullOrEmpty
        }
        $shown | Should -Not -Match '#ERR'
        $output | Where-Object { $_ -is [Management.Automation.PSCustomObject] } | ConvertTo-Csv -NoTypeInformation | Out-String | Should -Not -Match 'System\.\w|=@\{\}'
    }
}
