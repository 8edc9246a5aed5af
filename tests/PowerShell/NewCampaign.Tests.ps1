BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab
    $epyc = 'epyc-7702p-nps4'

    function Read-Json {
        param([Parameter(ValueFromPipeline)] [IO.FileInfo] $File)

        ConvertFrom-Json ([IO.File]::ReadAllText($File.FullName))
    }

    function Get-PlanText {
        param([string] $Campaign, [string[]] $More)

        $plan = (& $env:NUMAIO_EXE plan $Campaign @More --json) -join "`n"
        $LASTEXITCODE | Should -Be 0 -Because $plan
        $plan
    }
}

AfterAll { Exit-Lab $lab }

Describe 'New-NumaIoCampaign -From' {
    It 'gives the same plan for every built-in campaign' {
        $names = (Get-NumaIoProfile | Where-Object Kind -eq campaigns).Name
        $names | Should -Contain qualify
        foreach ($name in $names) {
            $more = @('--machine', $epyc, '--drive-counts', '2'; if ($name -eq 'qualify') { '--spec', 'micron-7300-pro-1920' })
            Get-PlanText (New-NumaIoCampaign "copies/$name.json" -From $name).FullName $more | Should -BeExactly (Get-PlanText $name $more)
        }
    }

    It 'gives the same plan, from another folder, for a file with every key in <Encoding>' -ForEach @(@{ Encoding = 'utf-16' }, @{ Encoding = 'iso-8859-1' }) {
        $text = [IO.File]::ReadAllText((Join-Path $PSScriptRoot 'Support/every-key.json')).Replace('it''s', "caf$([char] 0xE9)").Replace('"targets"', '" Targets"') -replace '\r?\n', "`r`n"
        $source = Write-Text 'a [1]/#b%20/every-key.json' ''
        [IO.File]::WriteAllText($source, $text, [Text.Encoding]::GetEncoding($Encoding))
        $null = Write-Text 'a [1]/#b%20/data/other' ''
        $null = Write-Text 'a [1]/#b%20/own/profile.json' ((Get-NumaIoProfile nps4) -replace '"nps4"', '"mine"')
        $null = Write-Text 'a [1]/#b%20/own/sheet.json' (Get-NumaIoProfile micron-7300-pro-1920)

        $copy = New-NumaIoCampaign 'a [1]/c/d/every-key.json' -From (Get-Item -LiteralPath $source) -Force -ErrorAction Stop

        Get-PlanText $copy.FullName | Should -BeExactly (Get-PlanText $source)
        $written = [IO.File]::ReadAllText($copy.FullName)
        '"2024-05-06T07:08:09+02:00"', ' 1.10,', ' 12345678901234567890123', '"../../#b%20/own/run.sh"', '"data/as is"', '"OMP_NUM_THREADS"', "caf$([char] 0xE9)" |
            Where-Object { -not $written.Contains($_) } | Should -BeNullOrEmpty
        $schema = Get-Item -LiteralPath (Join-Path $Root 'profiles/campaign.schema.json') | Read-Json
        $schema.properties.PSObject.Properties.Name | Where-Object { $_ -notin (Read-Json $copy).PSObject.Properties.Name } | Should -Be 'name'
    }

    It 'changes one value in each workload, and keeps the rest' {
        $workloads = (New-NumaIoCampaign deep.json -From four-corners -QueueDepth 7 | Read-Json).workloads
        $workloads.queueDepth | Should -Be 7, 7, 7, 7, 7
        $workloads.threads | Should -Be 16, 8, 2, 2, 8
        $workloads[2].name | Should -Be 'seqread-128k'
    }

    It 'does not keep a name that is no longer true' {
        $point = (New-NumaIoCampaign write.json -From quick -WritePercent 100 | Get-NumaIoPlan -Machine $epyc).Points[0]
        $point.Workload, $point.Threads, $point.QueueDepth | Should -Be 'randwrite-4k', 1, 8
    }

    It 'does not keep a built-in description of another load' {
        (New-NumaIoCampaign large.json -From latency-curve -BlockSize 128KB | Read-Json).PSObject.Properties.Name | Should -Not -Contain description
        (New-NumaIoCampaign deeper.json -From latency-curve -QueueDepth 256 | Read-Json).description | Should -BeLike '*4 KiB*'
    }

    It 'keeps the time of a workload when it may stop early' {
        $timed = New-NumaIoCampaign timed.json -Workload @{ Name = 'long'; Duration = '5m' }, @{ Name = 'usual' } -Duration 1m
        $early = New-NumaIoCampaign early.json -From $timed -MinDuration 30s
        ($early | Get-NumaIoPlan -Machine $epyc -DriveCount 1).Points.DurationSeconds | Should -Be 300, 60
        ($early | Read-Json).workloads[0].duration.min | Should -Be '30s'
        $longer = (New-NumaIoCampaign longer.json -From $early -Duration 9m -Precision 2% | Read-Json).duration
        $longer.min, $longer.max, $longer.precision | Should -Be '30s', '9m', '2%'
    }

    It 'keeps the settings inside a section' {
        $first = New-NumaIoCampaign first.json -From quick -SoakPart 2m -MaxIdle ([timespan] '00:05:00') -Duration 5m -MinDuration 1m
        $second = New-NumaIoCampaign second.json -From $first -Soak -Purge -Precision 2% -File x.dat | Read-Json
        $second.soak.part, $second.precondition.maxIdle, $second.precondition.purge | Should -Be '2m', '00:05:00', $true
        $second.duration.min, $second.duration.max, $second.duration.precision | Should -Be '1m', '5m', '2%'
        $second.targets.PSObject.Properties.Name | Should -Be 'size', 'files'
    }

    It 'refuses <Case>' -ForEach @(
        @{ Case = 'a machine'; Given = @{ From = 'epyc-7702p-nps4' }; Message = '*not a campaign*' }
        @{ Case = 'a key that is there twice'; Given = @{ From = 'twice.json' }; Message = '*line 2*already on line 1*' }
        @{ Case = 'a depth for rated workloads'; Given = @{ From = 'qualify'; QueueDepth = 4 }; Message = '*come from the drive specs*' }
    ) {
        $null = Write-Text twice.json "{ `"workloads`": {}, `"repeats`": 1,`n`"Repeats`": 2 }"
        { New-NumaIoCampaign refused.json @Given -ErrorAction Stop } | Should -Throw $Message
        'refused.json' | Should -Not -Exist
    }
}

Describe 'A campaign file in the pipeline' {
    It 'is run' {
        (New-NumaIoCampaign piped.json -From one-file.json -Repeats 2 | Invoke-NumaIoCampaign -OutputPath piped -WarningAction SilentlyContinue).Points.Runs | Should -Be 2
    }

    It 'is planned, each of several, with the drives of the command line' {
        $files = 'a', 'b' | ForEach-Object { New-NumaIoCampaign "$_.json" }
        $plans = $files | Get-NumaIoPlan -Machine (Write-Machine) -Drive S2
        $plans.Campaign | Should -Be 'a', 'b'
        $plans.Points.Drives.Serial | Should -Be 'S2', 'S2'
        { $files | Invoke-NumaIoCampaign -OutputPath both -ErrorAction Stop } | Should -Throw '*holds one campaign*'
    }
}
