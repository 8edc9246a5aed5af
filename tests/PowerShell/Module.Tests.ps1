BeforeDiscovery {
    $root = Split-Path -Parent (Split-Path -Parent $PSScriptRoot)
    $sources = 'src/NumaIo.PowerShell', 'scripts' | ForEach-Object { [IO.Directory]::GetFiles((Join-Path $root $_), '*.ps*1', 'AllDirectories') }
}

BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    . (Join-Path $PSScriptRoot 'Support/Compatibility.ps1')
    $lab = Enter-Lab
}

AfterAll { Exit-Lab $lab }

Describe 'Windows PowerShell 5.1' {
    It 'can run every file of the module and every script' -ForEach @{ Paths = $sources } {
        $Paths.Count | Should -BeGreaterThan 20
        $faults = foreach ($path in $Paths) {
            # It reads a file without a byte-order mark in the ANSI code page.
            $code = [IO.File]::ReadAllText($path)
            @(Find-NewerFeature $code; if ($code -cmatch '[^\x00-\x7f]') { 'is not ASCII' }) | ForEach-Object { "$path $_" }
        }
        $faults | Should -BeNullOrEmpty
    }

    It 'is known to lack <_>' -ForEach @(
        '$a ? 1 : 2', '$a ?? 1', '$a ??= 1', '${a}?.Length', 'a && b', 'a &', '"`e[0m"', '5u', 'function f { clean { } }', 'if ($IsWindows) { }', '"$global:IsLinux"'
        'ForEach-Object -Parallel { }', 'ConvertFrom-Json $a -Depth 9', 'Join-Path a b c', 'Set-Content a -Encoding utf8NoBOM', 'Join-String'
        '$start.ArgumentList.Add(1)', '[IO.Path]::GetRelativePath($a, $b)', '$a -replace "b", { 1 }', 'param([ValidateSet(1, ErrorMessage = "x")] $a)'
    ) {
        Find-NewerFeature $_ | Should -Not -BeNullOrEmpty
    }

    It 'is not said to lack <_>' -ForEach @('"a ?? b" # $IsWindows', 'ConvertTo-Json $a -Depth 9', 'Join-Path -Path a -ChildPath b', '$a | ? { $? }') {
        Find-NewerFeature $_ | Should -BeNullOrEmpty
    }
}

Describe 'The module' {
    It 'has the version of the executable' {
        $props = [xml] [IO.File]::ReadAllText((Join-Path $Root 'Directory.Build.props'))
        "$((Get-Module NumaIo).Version)" | Should -Be $props.SelectSingleNode('//Version').InnerText
    }

    It 'exports one command for each file in Commands, and nothing else' {
        $files = Get-ChildItem -LiteralPath (Join-Path (Split-Path $Manifest) 'Commands') | ForEach-Object BaseName | Sort-Object
        (Get-Command -Module NumaIo).Name | Sort-Object | Should -Be $files
    }

    It 'has help for every command and parameter' {
        $common = [Management.Automation.PSCmdlet]::CommonParameters + [Management.Automation.PSCmdlet]::OptionalCommonParameters
        $gaps = foreach ($command in Get-Command -Module NumaIo) {
            $help = $command.ScriptBlock.Ast.GetHelpContent()
            if (-not $help.Synopsis -or -not $help.Examples) { $command.Name }
            $command.Parameters.Keys | Where-Object { $_ -notin $common -and -not $help.Parameters.ContainsKey($_.ToUpperInvariant()) } | ForEach-Object { "$command -$_" }
        }
        $gaps | Should -BeNullOrEmpty
    }

    It 'says what to do when NUMAIO_EXE names nothing' {
        Use-Environment @{ NUMAIO_EXE = 'absent' } { { Get-NumaIoTopology -ErrorAction Stop } | Should -Throw '*NUMAIO_EXE*' -ErrorId 'executable-missing,Get-NumaIoTopology' }
    }

    It 'finds its own executable, though a package has lost the executable bit' {
        if ($OnWindows) { Set-ItResult -Skipped -Because 'Windows has no executable bit' }
        Copy-Item -LiteralPath (Split-Path $Manifest) -Destination packaged -Recurse
        $null = Write-Text 'packaged/bin/linux-x64/numaio' "#!/bin/sh`nexec '$env:NUMAIO_EXE' `"`$@`"`n"
        $drives = Use-Environment @{ NUMAIO_EXE = $null } {
            Receive-Script (Start-Script { Remove-Module NumaIo; Import-Module ./packaged/NumaIo.psd1; Get-NumaIoDrive -Machine epyc-7702p-nps4 })
        }
        $drives.Count | Should -Be 8
    }
}
