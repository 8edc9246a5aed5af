BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab

    $null = Write-Text 'quick one [1].json' $OneFile
    $machine = Get-Content (Write-Machine) -Raw | ConvertFrom-Json
    $machine.drives += "it's 3", '0012E3' | ForEach-Object { @{ serial = $_; path = "/dev/$_"; bus = 'nvme'; model = 'Made up' } }
    $machine.drives += @{ serial = 'S9'; path = '/dev/used'; bus = 'nvme'; inUse = @('mounted at /') }
    $null = Write-Text machine.json (ConvertTo-Json $machine -Depth 9)

    function Get-Offer {
        param([string] $Line)

        (TabExpansion2 $Line $Line.Length).CompletionMatches | ForEach-Object { $_.CompletionText.Replace('\', '/') }
    }
}

AfterAll { Exit-Lab $lab }

Describe 'Tab' {
    It 'completes <Line>' -ForEach @(
        @{ Line = 'Invoke-NumaIoCampaign drive-s'; Expected = 'drive-scaling' }
        @{ Line = 'Invoke-NumaIoTuning qui'; Expected = 'quick', "'./quick one [1].json'" }
        @{ Line = 'Get-NumaIoPlan one-f'; Expected = './one-file.json' }
        @{ Line = 'New-NumaIoCampaign a.json -From four'; Expected = 'four-corners' }
        @{ Line = 'Get-NumaIoTopology -Machine two'; Expected = 'two-socket-smt-24' }
        @{ Line = 'Set-NumaIoBios nps4-'; Expected = 'nps4-ccx' }
        @{ Line = 'Get-NumaIoPlan quick -NumaProfiles nps1, cc'; Expected = 'ccx' }
        @{ Line = 'Export-NumaIoReport out -Spec micr'; Expected = 'micron-7300-pro-1920' }
        @{ Line = 'Get-NumaIoProfile temp'; Expected = 'template' }
        @{ Line = 'Get-NumaIoDrive -Machine machine.json -Serial '; Expected = 'S1', 'S2', "'it''s 3'", "'0012E3'", 'S9' }
        @{ Line = 'Get-NumaIoPlan quick -Machine machine.json -Drive ''it'; Expected = "'it''s 3'" }
        @{ Line = 'Get-NumaIoPlan quick -Machine machine.json -Drive S1, i'; Expected = "'it''s 3'" }
        @{ Line = 'Invoke-NumaIoInvestigation out -Machine machine.json -DestroyDataOn s'; Expected = 'S1', 'S2' }
        @{ Line = 'Invoke-NumaIoCampaign -Machine machine.json -Model '; Expected = "'Made up'" }
    ) {
        Get-Offer $Line | Should -Be $Expected
    }

    It 'offers no serial of this computer for another server' {
        Get-Offer 'Invoke-NumaIoCampaign -Machine machine.json -ComputerName a -Drive S' | Should -Not -Contain S1
    }

    It 'still offers files, and says nothing, without an executable' {
        Use-Environment @{ NUMAIO_EXE = 'absent' } {
            Get-Offer 'Get-NumaIoPlan qui' *>&1 | Should -Be "'./quick one [1].json'"
            Get-Offer 'Get-NumaIoDrive none' *>&1 | Should -BeNullOrEmpty
        }
    }
}
