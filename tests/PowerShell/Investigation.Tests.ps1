BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab
}

AfterAll { Exit-Lab $lab }

Describe 'Invoke-NumaIoInvestigation' {
    BeforeAll { $campaign = Invoke-NumaIoCampaign (Join-Path $lab.Folder one-file.json) (Join-Path $lab.Folder tested) }

    It 'lists the experiments without running them' {
        $planned = @($campaign | Invoke-NumaIoInvestigation -DryRun)
        $planned[0].Change | Should -BeLike 'twice the *'
        (Get-NumaIoResult $campaign).Investigation | Should -BeNullOrEmpty
    }

    It 'takes a result and a TimeSpan, and returns the findings with their experiments' {
        $result = $campaign | Invoke-NumaIoInvestigation -Budget (New-TimeSpan -Minutes 5)
        $depth = $result.Findings | Where-Object Id -eq 'too-little-depth'
        $depth.Status | Should -Be 'refuted'
        [Math]::Round($depth.Experiments[0].TreatmentIops, 3) | Should -Be 10000
    }
}
