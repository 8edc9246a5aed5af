BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab

    # Each command of numaio with its options, as --help lists them.
    function Get-CliOption {
        param([string[]] $Command)

        $help = (& $env:NUMAIO_EXE @Command --help) -join "`n"
        $children = [regex]::Matches(($help -replace '(?s)^.*?(\nCommands:|\z)'), '(?m)^  ([a-z]+) ') | ForEach-Object { $_.Groups[1].Value }
        if ($children) {
            return $children | ForEach-Object { Get-CliOption (@($Command) + $_ | Where-Object { $_ }) }
        }
        "$Command"
        [regex]::Matches($help, '(?m)^  (--[a-z0-9-]+)') | ForEach-Object { "$Command $($_.Groups[1].Value)" }
    }

    function Get-Sample {
        param([Management.Automation.ParameterMetadata] $Parameter)

        $set = @($Parameter.Attributes | Where-Object { $_ -is [ValidateSet] })
        if ($set) { return $set[0].ValidValues[0] }
        if ($Parameter.SwitchParameter) { return $true }
        if ($Parameter.ParameterType -eq [pscredential]) { return [pscredential]::new('made-up', [Security.SecureString]::new()) }
        '1'
    }
}

AfterAll { Exit-Lab $lab }

Describe 'The module' {
    It 'has a way to every command and option of numaio' {
        $sent = [Collections.Generic.List[string]]::new()
        # Nothing is started: each call is only noted.
        Mock Invoke-Tool -ModuleName NumaIo {
            $command = if ($Arguments[0] -eq 'bios') { "$($Arguments[0, 1])" } else { $Arguments[0] }
            $sent.Add($command)
            $Arguments -like '--*' | ForEach-Object { $sent.Add("$command $_") }
            [pscustomobject]@{ Profile = ''; Changes = @() }
        }
        $skipped = [Management.Automation.PSCmdlet]::CommonParameters + 'WhatIf', 'Confirm', 'PerHost', 'RemotePath'
        foreach ($command in Get-Command -Module NumaIo | Where-Object Verb -ne New) {
            $all = @{ ErrorAction = 'SilentlyContinue' }
            $local = $command.ParameterSets | Where-Object Name -in 'Local', '__AllParameterSets'
            $local.Parameters.Name | Where-Object { $_ -notin $skipped } | ForEach-Object { $all[$_] = Get-Sample $command.Parameters[$_] }
            if ($command.Parameters['WhatIf']) {
                $null = & $command @all -WhatIf
                $all.Confirm = $false
            }
            $null = & $command @all
        }

        # Every call has --json, and a plan in JSON always holds its commands.
        $options = @(Get-CliOption @() | Where-Object { $_ -notlike '* --json' -and $_ -ne 'plan --commands' })
        $options | Should -Contain 'bios set --smt'
        $options | Where-Object { $_ -notin $sent } | Should -BeNullOrEmpty
    }

    It 'has a parameter of New-NumaIoCampaign for every key of a campaign' {
        $schema = Get-Content -LiteralPath (Join-Path $Root 'profiles/campaign.schema.json') -Raw | ConvertFrom-Json
        $sections = @{
            '' = $schema; 'targets.' = $schema.properties.targets; 'soak.' = $schema.properties.soak.anyOf[1]
            'precondition.' = $schema.definitions.precondition; 'validation.' = $schema.definitions.validation; 'workload.' = $schema.definitions.workload
        }
        $keys = foreach ($prefix in $sections.Keys) { $sections[$prefix].properties.PSObject.Properties.Name | ForEach-Object { "$prefix$_" } }
        $table, $load = InModuleScope NumaIo { $CampaignKeys, $LoadKeys }
        $throughOthers = '$schema', 'formatVersion', 'targets', 'validation', 'workload.streams', 'workload.name', 'workload.warmup', 'workload.duration'

        $keys | Where-Object { $_ -notin @($table.Values) + $throughOthers -and ($_ -replace '^workload\.') -notin $load } | Should -BeNullOrEmpty
        @($table.Keys) + $load | Where-Object { -not (Get-Command New-NumaIoCampaign).Parameters[$_] } | Should -BeNullOrEmpty
    }
}
