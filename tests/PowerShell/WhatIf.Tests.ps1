BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab
    $machine = Write-Machine
    $null = New-NumaIoCampaign writes.json -Drive S1 -WritePercent 100 -Threads 1

    function Get-Everything {
        Get-ChildItem -LiteralPath $lab.Folder -Recurse -Force | ForEach-Object { "$($_.FullName) $($_.LastWriteTimeUtc.Ticks)" }
    }
}

AfterAll { Exit-Lab $lab }

Describe '-WhatIf' {
    It 'shows the plan of <Command> and what it would write, returns nothing and changes nothing' -ForEach @(
        @{ Command = 'Invoke-NumaIoCampaign'; Expected = 'randread-4k.*Would create, fill and remove \S+dat No drive would be overwritten' }
        @{ Command = 'Invoke-NumaIoTuning'; Expected = 'Searches: +randread-4k, local, drive count 1 Time' }
    ) {
        $before = Get-Everything
        & $Command one-file.json out -WhatIf -ErrorAction Stop -WarningAction SilentlyContinue -InformationVariable shown 6>$null | Should -BeNullOrEmpty
        "$shown" -replace '\s*\n', ' ' | Should -Match $Expected
        Get-Everything | Should -Be $before
    }

    It 'fails as <Command> would, for <Case>' -ForEach @(
        @{ Command = 'Invoke-NumaIoCampaign'; Case = 'a drive without consent'; Given = @{ Campaign = 'writes.json'; OutputPath = 'out' }; Message = '*destroys all data on S1*--destroy-data-on is -DestroyDataOn*' }
        @{ Command = 'Invoke-NumaIoTuning'; Case = 'a folder that is a file'; Given = @{ OutputPath = 'writes.json' }; Message = '*is a file*' }
        @{ Command = 'Invoke-NumaIoInvestigation'; Case = 'a missing engine'; Given = @{ Path = 'out'; EnginePath = 'absent' }; Message = '*absent*' }
    ) {
        $real = { & $Command @Given -Machine $machine -ErrorAction Stop } | Should -Throw $Message -PassThru
        $dry = { & $Command @Given -Machine $machine -ErrorAction Stop -WhatIf } | Should -Throw -PassThru
        $dry.FullyQualifiedErrorId, "$dry" | Should -Be $real.FullyQualifiedErrorId, "$real"
    }

    It 'shows what sets each point apart, and the preconditioning' {
        $file = New-NumaIoCampaign paced.json -ScratchFiles 2 -Size 1MB -Threads 1 -Oversubscribe -Rate 2000, 4000 -Solo -Precondition
        $shown = "$($file | Invoke-NumaIoCampaign -OutputPath out -WhatIf -ErrorAction Stop -WarningAction SilentlyContinue 6>&1)"
        $shown | Should -Match '(?s)at 2000 IOPS.*at 4000 IOPS.*solo file2.*Would precondition'
    }

    It 'gives the time for experiments' {
        "$(Invoke-NumaIoCampaign one-file.json out -Investigate -Budget 5m -WhatIf -WarningAction SilentlyContinue 6>&1)" | Should -BeLike '*Experiments would follow, for up to 00:05:00 more.*'
    }

    It 'names each drive that would be overwritten' {
        $plan = [pscustomobject]@{ Destroys = @('S1'); Writes = @([pscustomobject]@{ Kind = 'raw'; Serial = 'S1'; Path = '#3'; Model = 'Made up'; SizeBytes = 96e10 }) }
        InModuleScope NumaIo -Parameters @{ Plan = $plan } { Show-Written $Plan 6>&1 } | Should -Be 'Would DESTROY ALL DATA on S1 at #3 (Made up, 960 GB)'
    }

    It 'says that a complete folder would get no runs, and lists its experiments' {
        $result = Invoke-NumaIoCampaign one-file.json done -WarningAction SilentlyContinue
        $before = Get-Everything
        "$(Invoke-NumaIoCampaign one-file.json done -WhatIf 6>&1)" | Should -BeLike 'Nothing would be measured*'
        "$($result | Invoke-NumaIoInvestigation -WhatIf 6>&1)" | Should -BeLike '*twice the *'
        Get-Everything | Should -Be $before
    }
}
