# Marks the folder of a campaign on many servers, and holds the name that it has on them.
$FleetMarker = 'numaio-remote.txt'

# Each command replaces this with that of its caller.
$CallerState = $ExecutionContext.SessionState

# A module does not see the PowerShell drives that a script has made, so paths are resolved as that script.
function Invoke-AsCaller {
    param([string] $Code, [string] $Argument)

    $ExecutionContext.InvokeCommand.InvokeScript($CallerState, [scriptblock]::Create("& { $Code } @args"), @($Argument))
}

function Get-WorkingFolder {
    [string] (Invoke-AsCaller '$ExecutionContext.SessionState.Path.CurrentFileSystemLocation.ProviderPath')
}

# Takes a file object, or a literal path from the PowerShell location, which is not the process's working folder.
function Resolve-FullPath {
    param([object] $Path)

    if ($Path -is [IO.FileSystemInfo]) {
        return $Path.FullName
    }
    try {
        $full, $provider = Invoke-AsCaller -Argument $Path -Code '
            $provider = $drive = $null
            $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($args[0], [ref] $provider, [ref] $drive), $provider.Name'
    }
    catch {
        throw (New-Failure 'bad-path' "'$Path' is not a path: $($_.Exception.GetBaseException().Message)" $Path)
    }
    if ($provider -ne 'FileSystem' -or -not "$Path".Trim()) {
        throw (New-Failure 'bad-path' "'$Path' is not a path in the file system. Give a full path." $Path)
    }
    [string] $full
}

# A file wins over a built-in profile of the same name.
function Resolve-FileOrName {
    param([object] $Value)

    if ($Value -is [string] -and $Value -match '^\w[\w.-]*$' -and -not [IO.File]::Exists([IO.Path]::Combine((Get-WorkingFolder), $Value))) {
        return $Value
    }
    Resolve-FullPath $Value
}

# Takes a result or a path. The folder of a campaign on many servers stands for the folder of each.
function Resolve-ResultsFolder {
    param([object] $Value, [switch] $AsIs)

    if ($Value.PSObject.Properties['Folder']) {
        if ($Value.Folder) {
            return $Value.Folder
        }
        Write-Warning "$(Get-Value $Value 'ComputerName') is left out, as its results were not brought back."
        return
    }
    $folder = Resolve-FullPath $Value
    if ($AsIs -or -not [IO.File]::Exists([IO.Path]::Combine($folder, $FleetMarker))) {
        return $folder
    }
    $hosts = @([IO.Directory]::GetDirectories($folder) | Where-Object { Test-ResultsFolder $_ } | Sort-Object)
    if (-not $hosts) {
        throw (New-Failure 'no-results' "$folder holds no server's results yet. Run the same Invoke-NumaIoCampaign again to bring them back." $folder)
    }
    $hosts
}

function Test-ResultsFolder {
    param([string] $Folder)

    [IO.File]::Exists([IO.Path]::Combine($Folder, 'numaio.json'))
}

# True for the folder of a campaign on many servers, and for each server's folder in it.
function Test-FleetFolder {
    param([string] $Folder)

    [IO.File]::Exists([IO.Path]::Combine($Folder, $FleetMarker)) -or [IO.File]::Exists([IO.Path]::Combine($Folder, '..', $FleetMarker))
}

function Get-ReportPath {
    param([string[]] $Folders, [object[]] $Spec)

    if ($Spec) {
        $name = if ($Folders.Count -eq 1) { [IO.Path]::GetFileName($Folders[0].TrimEnd('\', '/')) } else { 'fleet' }
        return [IO.Path]::Combine((Get-WorkingFolder), "$name-$([IO.Path]::GetFileNameWithoutExtension($Spec[0])).html")
    }
    if ($Folders.Count -eq 1) {
        return [IO.Path]::Combine($Folders[0], 'report.html')
    }
    $parents = @($Folders | ForEach-Object { [IO.Path]::GetDirectoryName($_.TrimEnd('\', '/')) } | Select-Object -Unique)
    [IO.Path]::Combine($(if ($parents.Count -eq 1) { $parents[0] } else { Get-WorkingFolder }), 'fleet-report.html')
}
