#Requires -Version 5.1
<#
.SYNOPSIS
Runs the Pester tests of the module, fetching Pester if it is missing. The last line is "N passed, N failed, N skipped".
.DESCRIPTION
It builds nothing. The stand-in engine and numaio come from NUMAIO_TEST_BIN, or else from the newest build of NumaIo.Tests.
NUMAIO_EXE names another numaio.
.PARAMETER Fast
Leaves out the rigs: the tests that start SSH servers or a real engine.
.PARAMETER Name
Only the test files whose names match, such as Remoting.
.EXAMPLE
pwsh tests/PowerShell/Invoke-Tests.ps1 -Fast
#>
[CmdletBinding()]
param([switch] $Fast, [string] $Name = '*')

$ErrorActionPreference = 'Stop'
$root = Split-Path -Parent (Split-Path -Parent $PSScriptRoot)

function Find-Pester {
    $version = '5.7.1'
    $packages = [IO.Path]::Combine($root, 'artifacts', 'tools', 'packages')
    $manifest = [IO.Path]::Combine($packages, 'pester', $version, 'tools', 'Pester.psd1')
    if (-not [IO.File]::Exists($manifest)) {
        dotnet restore ([IO.Path]::Combine($PSScriptRoot, 'Support', 'Pester.proj')) --packages $packages "-p:PesterVersion=$version" --verbosity quiet | Out-Host
    }
    $manifest
}

function Find-Build {
    $builds = 'Release', 'Debug' | ForEach-Object { [IO.Path]::Combine($root, 'tests', 'NumaIo.Tests', 'bin', $_) } |
        Get-ChildItem -LiteralPath { $_ } -Directory -ErrorAction Ignore |
        ForEach-Object { Get-Item -LiteralPath (Join-Path $_.FullName 'numaio.dll') -ErrorAction Ignore }
    if (-not $builds) {
        throw 'Nothing is built yet. Run: dotnet build tests/NumaIo.Tests'
    }
    @($builds | Sort-Object LastWriteTime)[-1].DirectoryName
}

$saved = $env:NUMAIO_TEST_BIN
try {
    Import-Module (Find-Pester)
    if (-not $env:NUMAIO_TEST_BIN) {
        $env:NUMAIO_TEST_BIN = Find-Build
    }
    $configuration = New-PesterConfiguration
    $configuration.Run.Path = [IO.Directory]::GetFiles($PSScriptRoot, "$Name.Tests.ps1")
    $configuration.Run.PassThru = $true
    $configuration.TestRegistry.Enabled = $false
    if ($Fast) {
        $configuration.Filter.ExcludeTag = 'Rig'
    }
    # The tests see errors as a user's session does.
    $run = & { $ErrorActionPreference = 'Continue'; $ProgressPreference = 'SilentlyContinue'; Invoke-Pester -Configuration $configuration }
    Write-Host '==> The slowest Pester tests'
    $run.Tests | Sort-Object Duration -Descending | Select-Object -First 10 | ForEach-Object { Write-Host ('{0:hh\:mm\:ss} {1}' -f $_.Duration, $_.ExpandedName) }
    $passed, $skipped = $run.PassedCount, $run.SkippedCount
    $failed = $run.FailedCount + $run.FailedBlocksCount + $run.FailedContainersCount
}
catch {
    Write-Host "==> The tests could not run, which counts as one failure: $_"
    $passed, $failed, $skipped = 0, 1, 0
}
finally {
    $env:NUMAIO_TEST_BIN = $saved
}
"$passed passed, $failed failed, $skipped skipped"
exit [int]($failed -gt 0)
