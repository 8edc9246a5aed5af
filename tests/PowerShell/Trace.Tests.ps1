BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab

    # Synthetic text of perf script: one sample in a softirq, and one in user mode.
    $null = Write-Text 'cpu [1].txt' (@(
            '7 1.000000: 1000000 cpu-clock:'
            "`tffffffff81000010 _raw_spin_lock ([kernel.kallsyms])"
            "`tffffffffc0001000 bfq_finish_request ([bfq])"
            "`tffffffff81000040 __do_softirq ([kernel.kallsyms])"
            ''
            '7 1.001000: 1000000 cpu-clock:'
            "`t3ffd3 main (/usr/bin/fio)"
            ''
        ) -join "`n")
}

AfterAll { Exit-Lab $lab }

Describe 'Get-NumaIoTrace' {
    It 'returns the modules of a piped trace, shows them as a table, and writes the stacks' {
        $trace = Get-Item -LiteralPath 'cpu [1].txt' | Get-NumaIoTrace -FoldedPath out.folded
        $trace.BusySamples | Should -Be 2
        ($trace.Modules | Where-Object Name -eq 'bfq').Dpc.InnermostSamples | Should -Be 1
        $trace | Out-String -Width 200 | Should -Match 'locks +1 +0 +1 +0 +0 +1'
        Get-Content out.folded | Should -Contain 'thread;user 1'
    }

    It 'writes nothing with -WhatIf' {
        (Get-NumaIoTrace 'cpu [1].txt' -FoldedPath never.folded -WhatIf).Samples | Should -Be 2
        'never.folded' | Should -Not -Exist
    }

    It 'gives the id of the error for a file that is no trace' {
        { Get-NumaIoTrace (Write-Text 'notes.etl' 'notes') -ErrorAction Stop } | Should -Throw -ErrorId 'trace-unreadable,Get-NumaIoTrace'
    }
}
