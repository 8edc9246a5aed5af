BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab
    $epyc = 'epyc-7702p-nps4'
}

AfterAll { Exit-Lab $lab }

Describe 'Get-NumaIoTopology and Get-NumaIoDrive' {
    It 'find this machine' {
        $topology = Get-NumaIoTopology
        $topology.Cpus.Count | Should -BeGreaterOrEqual ([Environment]::ProcessorCount)
        $topology.PSObject.TypeNames[0] | Should -Be 'NumaIo.Topology'
    }

    It 'show a built-in machine as synthetic, with its nodes and drives' {
        Get-NumaIoTopology $epyc | Out-String | Should -Match '(?s)synthetic.*node 3: 16 CPUs.*Serial +Model'
    }

    It 'give the drives that were found, and an error for a serial that was not' {
        $serial = (Get-NumaIoDrive -Machine $epyc)[3].Serial
        $drives, $failure = Get-NumaIoDrive $serial, 'absent' -Machine $epyc -ErrorAction Continue 2>&1
        $drives.Serial | Should -Be $serial
        $failure.FullyQualifiedErrorId | Should -Be 'drive-not-found,Get-NumaIoDrive'
    }
}

Describe 'Get-NumaIoPlan' {
    It 'plans for the drives of the pipeline' {
        $drives = Get-NumaIoDrive -Machine $epyc | Where-Object Node -eq 0
        $plan = $drives | Get-NumaIoPlan drive-scaling -Machine $epyc -Duration (New-TimeSpan -Minutes 2) -Repeats 1
        $plan.Points.DriveCount | Should -Be 1, 2
        $plan.Points[-1].Drives.Serial | Sort-Object | Should -Be $drives.Serial
        $plan.EstimatedSeconds | Should -BeGreaterThan 260
        $plan | Out-String | Should -Match 'randread-4k +4 +32 +local'
    }

    It 'never takes <Case> to mean every drive' -ForEach @(
        @{ Case = 'an empty pipeline'; Id = 'no-drives'; Script = { @() | Get-NumaIoPlan drive-scaling -Machine $epyc -ErrorAction Stop } }
        @{ Case = 'an empty list'; Id = 'no-drives'; Script = { Get-NumaIoPlan drive-scaling -Drive @() -Machine $epyc -ErrorAction Stop } }
        @{ Case = 'an unset variable'; Id = 'no-drives'; Script = { Get-NumaIoPlan drive-scaling -Drive $null -Machine $epyc -ErrorAction Stop } }
        @{ Case = 'a drive without a serial'; Id = 'no-serial'; Script = { [pscustomobject]@{ Serial = $null } | Get-NumaIoPlan drive-scaling -Machine $epyc -ErrorAction Stop } }
    ) {
        $Script | Should -Throw -ErrorId "$Id,Get-NumaIoPlan"
    }

    It 'passes on the id and message of an error of numaio' {
        { Get-NumaIoPlan quik -ErrorAction Stop } | Should -Throw "*Did you mean 'quick'*" -ErrorId 'file-not-found,Get-NumaIoPlan'
    }

    It 'says which parameter an option in a message stands for' {
        { Get-NumaIoPlan quick -Repeats 0 -ErrorAction Stop } | Should -Throw '*--repeats is -Repeats.'
    }

    It 'hands numaio the argument <_> unchanged' -ForEach @('a "b" c\\"d', '$x; & %PATH% \') {
        { Get-NumaIoPlan quick -Warmup $_ -ErrorAction Stop } | Should -Throw "*$([WildcardPattern]::Escape($_))*"
    }

    It 'reads a plan of several megabytes' {
        $file = New-NumaIoCampaign large.json -QueueDepth (1..24)
        $plan = Get-NumaIoPlan $file -Machine two-socket-smt-24 -DriveCount 22, 23, 24
        $plan.Points.Drives.Count | Should -Be (24 * 69)
    }
}

Describe 'New-NumaIoCampaign' {
    It 'writes what was asked for, in a form that numaio plans' {
        $file = Get-NumaIoDrive -Machine $epyc | Select-Object -First 2 |
            New-NumaIoCampaign 'new/sweep [1].json' -BlockSize 8KB -QueueDepth 1, 8 -Placement remote -DriveCount 2 -Repeats 2 -Solo:$false
        $plan = Get-NumaIoPlan $file -Machine $epyc
        $plan.Campaign, $plan.Repeats | Should -Be 'sweep [1]', 2
        $plan.Points | ForEach-Object { "$($_.BlockSize) $($_.QueueDepth) $($_.Placement) $($_.DriveCount)" } | Should -Be '8192 1 remote 2', '8192 8 remote 2'
    }

    It 'writes streams, whose figures come back as objects' {
        $streams = @{ Name = 'reader'; Threads = 1; QueueDepth = 1 }, @{ Name = 'writer'; Threads = 1; WritePercent = 100; Rate = 10000 }
        $file = New-NumaIoCampaign qos.json -From quick -Size 1MiB -Stream $streams -DriveCount 1 -Warmup 0 -Duration 1 -Repeats 1 -Oversubscribe
        $point = (Invoke-NumaIoCampaign $file qos -WarningAction SilentlyContinue).Points[0]
        $point.Streams.Name | Should -Be 'reader', 'writer'
        $point.Streams[1].Drives[0].RateReached | Should -BeTrue
        $point.Streams | Out-String -Width 200 | Should -Match 'writer +10,000 .* True'
    }

    It 'starts from a built-in campaign' {
        $written = New-NumaIoCampaign short.json -From quick -Size 2MiB -Repeats 1 | Get-Content -Raw | ConvertFrom-Json
        $written.targets.scratchFiles, $written.targets.size, $written.repeats, $written.workloads[0].queueDepth | Should -Be 2, '2MiB', 1, 8
    }

    It 'replaces a file only with -Force' {
        $path = Write-Text mine.json 'mine'
        { New-NumaIoCampaign $path -ErrorAction Stop } | Should -Throw -ErrorId 'file-exists,New-NumaIoCampaign'
        New-NumaIoCampaign $path -Force -WhatIf
        Get-Content $path | Should -Be 'mine'
        New-NumaIoCampaign $path -Force | Get-Content -Raw | Should -Match 'workloads'
    }
}

Describe 'Test-NumaIoHost' {
    It 'gives a failed check and its remedy as data' {
        $failed = @(Test-NumaIoHost -EnginePath absent -BundlePath bundle.zip -ErrorAction Stop | Where-Object Status -eq 'fail')
        $failed.Id | Should -Contain 'engine'
        $failed[0].Remedy | Should -Not -BeNullOrEmpty
        'bundle.zip' | Should -Exist
        Test-NumaIoHost -EnginePath absent -Quiet | Should -BeExactly $false
    }

    It 'adds the checks of the self-test' {
        $checks = Test-NumaIoHost -SelfTest -EnginePath absent -ErrorAction Stop
        ($checks | Where-Object Id -eq 'self-test-cpu-times').Status | Should -Be 'unknown'
    }
}

Describe 'Measure-NumaIoMemory' {
    It 'takes a fraction in a culture with a decimal comma' {
        $culture = [Threading.Thread]::CurrentThread.CurrentCulture
        try {
            [Threading.Thread]::CurrentThread.CurrentCulture = 'de-DE'
            $memory = Measure-NumaIoMemory core -Operation copy, triad -ArraySize 1MB -Seconds 0.01 -ErrorAction Stop -WarningAction SilentlyContinue
        }
        finally {
            [Threading.Thread]::CurrentThread.CurrentCulture = $culture
        }
        $memory.Bandwidth.Operation | Should -Be 'copy', 'triad'
        $memory.Bandwidth[0].GbPerSecond | Should -BeGreaterThan 0
        $memory | Out-String | Should -Match 'GB/s'
    }
}
