#Requires -Version 5.1
<#
.SYNOPSIS
Builds the release: a zip each for win-x64 and linux-x64, the dotnet tool, the module as a package, and their checksums.
.DESCRIPTION
It runs on Windows and Linux, and returns the paths of the files. The version is the one in Directory.Build.props.
.PARAMETER OutputPath
The folder for the files. The default is artifacts\release.
.EXAMPLE
pwsh scripts/release.ps1
#>
[CmdletBinding()]
[OutputType([string])]
param([string] $OutputPath)

. (Join-Path (Join-Path $PSScriptRoot 'lib') 'Tools.ps1')
. (Join-Path (Join-Path $PSScriptRoot 'lib') 'Zip.ps1')

$OutputPath = $PSCmdlet.GetUnresolvedProviderPathFromPSPath($(if ($OutputPath) { $OutputPath } else { Join-Path $Artifacts 'release' }))
$stage = Join-Path $Artifacts 'release-stage'
$source = Join-Path $Root 'src'
$version = ([xml][IO.File]::ReadAllText((Join-Path $Root 'Directory.Build.props'))).SelectSingleNode('//Version').InnerText

function Invoke-Build {
    param([string] $What, [string[]] $Arguments)

    Write-Host "==> Building $What"
    if ((Invoke-DotNet -Arguments ($Arguments + @('-c', 'Release', '-v', 'q'))) -ne 0) {
        throw "Building $What failed."
    }
}

# Copies a file, or merges a folder into another.
function Copy-Tree {
    param([string] $From, [string] $To)

    foreach ($file in Get-ChildItem -LiteralPath $From -Recurse:([IO.Directory]::Exists($From)) -File) {
        $target = $To + $file.FullName.Substring([IO.Path]::GetFullPath($From).Length)
        $null = [IO.Directory]::CreateDirectory([IO.Path]::GetDirectoryName($target))
        $null = $file.CopyTo($target, $true)
    }
}

# The module with the manual around it. Paths stay as they are in the checkout, so that the manual's links hold.
function New-ModuleFolder {
    param([string] $Name)

    $folder = [IO.Path]::Combine($stage, $Name, 'NumaIo')
    Copy-Tree (Join-Path $source 'NumaIo.PowerShell') $folder
    foreach ($part in 'README.md', 'LICENSE', 'THIRD-PARTY-NOTICES.md', 'docs', 'profiles', 'scripts/examples', 'scripts/Get-DiskSpd.ps1', 'scripts/lib/Download.ps1') {
        Copy-Tree (Join-Path $Root $part) (Join-Path $folder $part)
    }

    # A build that a developer put there is not what ships.
    Remove-Item -LiteralPath (Join-Path $folder 'bin') -Recurse -Force -ErrorAction Ignore
    $manifest = Join-Path $folder 'NumaIo.psd1'
    [IO.File]::WriteAllText($manifest, ([IO.File]::ReadAllText($manifest) -replace "(?m)(?<=^\s*ModuleVersion\s*=\s*')[^']*", $version))
    $folder
}

Remove-Item -LiteralPath $stage -Recurse -Force -ErrorAction Ignore
$packages = [IO.Directory]::CreateDirectory((Join-Path $stage 'packages')).FullName
$cli = Join-Path $source 'NumaIo.Cli'
$module = New-ModuleFolder 'module'

foreach ($runtime in 'win-x64', 'linux-x64') {
    $kit = New-ModuleFolder $runtime
    $bin = [IO.Path]::Combine($kit, 'bin', $runtime)
    Invoke-Build $runtime 'publish', $cli, '-r', $runtime, '--self-contained', '-p:WithLauncher=true', '-o', $bin
    if ($runtime -eq 'win-x64') {
        [IO.File]::WriteAllText((Join-Path $bin '_PUT-DISKSPD-HERE.txt'), "Put Microsoft's amd64\diskspd.exe in this folder. On a connected machine, scripts\Get-DiskSpd.ps1 does so.`r`n")
    }
    Write-Zip $kit (Join-Path $packages "numaio-$version-$runtime.zip") -Executable 'numaio', 'createdump'

    # The package has both, so that one machine can drive servers of either kind.
    Copy-Tree $bin ([IO.Path]::Combine($module, 'bin', $runtime))
}

# Packing takes whatever is in the publish folder, so the folder is a new one.
Invoke-Build 'the dotnet tool' 'pack', $cli, "-p:PublishDir=$(Join-Path $stage 'tool')/", '-o', $packages

# Any project can pack a nuspec. None of its own output goes in.
Invoke-Build 'the module package' 'pack', (Join-Path $source 'NumaIo.Model'), '--no-build', '-p:IsPackable=true', '-p:NoPackageAnalysis=true',
    "-p:NuspecFile=$([IO.Path]::Combine($PSScriptRoot, 'lib', 'NumaIo.nuspec'))", "-p:NuspecBasePath=$module", "-p:NuspecProperties=version=$version", '-o', $packages

$sums = Get-ChildItem -LiteralPath $packages | Sort-Object Name | ForEach-Object { "$((Get-FileHash -LiteralPath $_.FullName).Hash.ToLowerInvariant())  $($_.Name)`n" }
[IO.File]::WriteAllText((Join-Path $packages 'SHA256SUMS'), -join $sums)
Copy-Tree $packages $OutputPath
Get-ChildItem -LiteralPath $packages | ForEach-Object { Join-Path $OutputPath $_.Name }
Remove-Item -LiteralPath $stage -Recurse -Force
