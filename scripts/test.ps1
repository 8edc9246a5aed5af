#Requires -Version 5.1
<#
.SYNOPSIS
Installs what is missing (the .NET SDK, DiskSpd) and runs the xUnit tests, then Pester in this edition of PowerShell.
.DESCRIPTION
The last line is "N passed, N failed, N skipped".
.PARAMETER Fast
Leaves out the rigs: the tests that publish NumaIo, run the real DiskSpd or open a browser.
.PARAMETER All
Also builds the release packages and tests them. Run it before a release.
.EXAMPLE
powershell -ExecutionPolicy Bypass -File scripts\test.ps1 -Fast
#>
[CmdletBinding()]
param([switch] $Fast, [switch] $All)

. (Join-Path (Join-Path $PSScriptRoot 'lib') 'Tools.ps1')

$results = Join-Path $Artifacts 'test-results'
Remove-Item -LiteralPath $results -Recurse -Force -ErrorAction Ignore
$arguments = 'test', (Join-Path $Root 'NumaIo.sln'), '-c', 'Release', '--results-directory', $results, '--logger', 'trx',
    '--blame-hang-timeout', '12m', '--blame-hang-dump-type', 'none'

$pester = '-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass', '-File', [IO.Path]::Combine($Root, 'tests', 'PowerShell', 'Invoke-Tests.ps1')
$pesterLines = [Collections.Generic.List[string]]::new()

$saved = @{ DiskSpd = $env:NUMAIO_DISKSPD; Bin = $env:NUMAIO_TEST_BIN; All = $env:NUMAIO_TEST_ALL }
try {
    if ($All) {
        $env:NUMAIO_TEST_ALL = '1'
    }
    if ($Fast) {
        $arguments += '--filter', 'Category!=Rig'
        $pester += '-Fast'
    }
    elseif ($env:OS -eq 'Windows_NT') {
        $env:NUMAIO_DISKSPD = Find-DiskSpd
    }
    $clock = [Diagnostics.Stopwatch]::StartNew()
    $status = Invoke-DotNet -Arguments $arguments
    Write-Host "==> The build and xUnit took $([int] $clock.Elapsed.TotalSeconds) s"

    $clock.Restart()
    $env:NUMAIO_TEST_BIN = Get-ChildItem -LiteralPath ([IO.Path]::Combine($Root, 'tests', 'NumaIo.Tests', 'bin', 'Release')) -Directory -ErrorAction Ignore |
        Select-Object -Last 1 -ExpandProperty FullName
    $shell = if ($PSVersionTable.PSEdition -eq 'Desktop') { Join-Path $PSHOME 'powershell.exe' } else { 'pwsh' }
    $null = Use-DotNet { & $shell @pester | ForEach-Object { $pesterLines.Add($_); $_ } }
    Write-Host "==> Pester took $([int] $clock.Elapsed.TotalSeconds) s"
}
finally {
    $env:NUMAIO_DISKSPD = $saved.DiskSpd
    $env:NUMAIO_TEST_BIN = $saved.Bin
    $env:NUMAIO_TEST_ALL = $saved.All
}

$outcomes = @(Get-ChildItem -LiteralPath $results -Filter '*.trx' -ErrorAction Ignore |
        Select-String -Pattern '<UnitTestResult .* outcome="(\w+)"' |
        ForEach-Object { $_.Matches[0].Groups[1].Value })
$passed = @($outcomes -eq 'Passed').Count
$skipped = @($outcomes -eq 'NotExecuted').Count
$failed = $outcomes.Count - $passed - $skipped
if ($failed -eq 0 -and ($status -ne 0 -or $passed -eq 0)) {
    Write-Host '==> The build failed, the test host crashed or no test ran. That counts as one failure.'
    $failed = 1
}
if ($pesterLines.Count -gt 0 -and $pesterLines[-1] -match '^(?!0 passed, 0 failed)(\d+) passed, (\d+) failed, (\d+) skipped$') {
    $passed += $Matches[1]
    $failed += $Matches[2]
    $skipped += $Matches[3]
}
else {
    Write-Host '==> Pester crashed or ran no test. That counts as one failure.'
    $failed++
}
"$passed passed, $failed failed, $skipped skipped"
exit [int]($failed -gt 0)
