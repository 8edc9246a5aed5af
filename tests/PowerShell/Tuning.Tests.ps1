BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab
}

AfterAll { Exit-Lab $lab }

Describe 'Invoke-NumaIoTuning' {
    It 'gives the cheapest setting as an object, and warns of the edge' {
        $campaign = Join-Path $lab.Folder 'one-file.json'
        $found = Invoke-NumaIoTuning $campaign (Join-Path $lab.Folder 'tuned') -Threads 1 -QueueDepth 2, 4 -Target 90 -MaxP99 5ms -Budget ([timespan] '00:10:00') `
            -WarningVariable warnings -WarningAction SilentlyContinue -ErrorAction Stop
        $found.Best.QueueDepth | Should -Be 2
        $found.Best.Confirmed | Should -BeTrue
        $found | Out-String | Should -Match 'randread-4k +1 +1 +2 +1 +10.000 '
        "$warnings" | Should -Match 'edge'
    }
}
