#Requires -Version 5.1
<#
.SYNOPSIS
Downloads DiskSpd 2.3 from Microsoft's GitHub release, checks its hash and signature and returns the path of diskspd.exe.
.DESCRIPTION
A copy that is already in the destination is checked and kept. DiskSpd comes under Microsoft's own licence terms,
which are saved beside it.
.PARAMETER Destination
The folder for diskspd.exe. In a release the default is bin\win-x64, where NumaIo finds it. In a checkout it is artifacts\tools\diskspd.
.EXAMPLE
$env:NUMAIO_DISKSPD = .\scripts\Get-DiskSpd.ps1
#>
[CmdletBinding()]
[OutputType([string])]
param([string] $Destination)

. (Join-Path (Join-Path $PSScriptRoot 'lib') 'Download.ps1')

# The address and the hash are those of Microsoft.DiskSpd 2.3 in github.com/microsoft/winget-pkgs.
$uri = 'https://github.com/microsoft/diskspd/releases/download/v2.3/DiskSpd.ZIP'
$sha256 = '18609981E8B04B4F645F1FD182AD0541615FE71722DE36A9A933C54F747218A3'

if ($env:OS -ne 'Windows_NT') {
    throw 'Only Windows can check the signature of DiskSpd. Run this on a Windows machine.'
}
if (-not $Destination) {
    $root = Split-Path -Parent $PSScriptRoot
    $isRelease = Test-Path -LiteralPath (Join-Path $root 'NumaIo.psd1')
    $Destination = Join-Path $root $(if ($isRelease) { 'bin\win-x64' } else { 'artifacts\tools\diskspd' })
}
$Destination = $PSCmdlet.GetUnresolvedProviderPathFromPSPath($Destination)
$program = Join-Path $Destination 'diskspd.exe'

if (-not (Test-Path -LiteralPath $program)) {
    Write-Host "==> Downloading DiskSpd to $Destination"
    $work = Join-Path ([IO.Path]::GetTempPath()) ([IO.Path]::GetRandomFileName())
    try {
        $zip = Join-Path $work 'DiskSpd.zip'
        Save-Download -Uri $uri -Path $zip
        $hash = (Get-FileHash -LiteralPath $zip -Algorithm SHA256).Hash
        if ($hash -ne $sha256) {
            throw "$uri has the SHA-256 hash $hash and not $sha256, so it was not used. Try again, or get DiskSpd yourself and set NUMAIO_DISKSPD."
        }
        Expand-Archive -LiteralPath $zip -DestinationPath $work
        $found = @(Get-ChildItem -LiteralPath $work -Recurse -Filter 'diskspd.exe' | Where-Object { $_.Directory.Name -eq 'amd64' })
        if (-not $found) {
            throw "The release has no amd64\diskspd.exe. Get it from https://github.com/microsoft/diskspd/releases and set NUMAIO_DISKSPD."
        }

        # Before it is copied, so that a bad download is never left where NumaIo would run it.
        Assert-MicrosoftSignature -Path $found[0].FullName
        $null = [IO.Directory]::CreateDirectory($Destination)
        Get-ChildItem -LiteralPath $work -Recurse -Filter 'EULA*' | Copy-Item -Destination $Destination
        [IO.File]::Copy($found[0].FullName, $program)
    }
    finally {
        Remove-Item -LiteralPath $work -Recurse -Force -ErrorAction Ignore
    }
}
else {
    Assert-MicrosoftSignature -Path $program
}
$program
