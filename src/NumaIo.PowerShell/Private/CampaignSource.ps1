# Reads the campaign that New-NumaIoCampaign starts from, and writes the new one.

# The campaign From, as a file at Target must hold it.
function Copy-Campaign {
    param([string] $From, [string] $Target, [Collections.Generic.List[string]] $Verbatim)

    $campaign = Read-Campaign $From $Verbatim
    if ($From -cne $Target) {
        $campaign.Remove('name')
    }
    if ($From -notmatch '[\\/]') {
        $campaign.Remove('$schema')
    }
    elseif ([IO.Path]::GetDirectoryName($From) -cne [IO.Path]::GetDirectoryName($Target)) {
        Move-CampaignPath $campaign ([IO.Path]::GetDirectoryName($From)) ([IO.Path]::GetDirectoryName($Target))
    }
    $campaign
}

# numaio reads the file, so whatever it accepts is accepted here. Verbatim gets the values that ConvertFrom-Json would change.
function Read-Campaign {
    param([string] $From, [Collections.Generic.List[string]] $Verbatim)

    if ($From -match '[\\/]' -and -not [IO.File]::Exists($From)) {
        throw (New-Failure 'file-not-found' "There is no campaign file $From. Check the path." $From)
    }
    $json = Invoke-Tool 'profiles', $From -AsText
    $json = [regex]::Replace($json, '"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*', {
            param([Text.RegularExpressions.Match] $Token)

            # Text that looks like a date, and a number such as 1.10.
            if ($Token.Value -notmatch '^"(\d{4}-\d\d-\d\dT|\\?/Date\()|^-?\d+[.eE]|^-?\d{16}') {
                return $Token.Value
            }
            $Verbatim.Add($Token.Value)
            "`"numaio-verbatim-$($Verbatim.Count - 1)`""
        })
    $campaign = ConvertTo-Table (ConvertFrom-Json $json)
    if (-not ($campaign['workloads'] -or $campaign['validation'])) {
        throw (New-Failure 'bad-arguments' "'$From' is not a campaign, as it has no workloads. Get-NumaIoProfile lists the built-in ones." $From)
    }
    $campaign
}

function ConvertTo-CampaignText {
    param([Collections.IDictionary] $Campaign, [Collections.Generic.List[string]] $Verbatim)

    [regex]::Replace((ConvertTo-Json $Campaign -Depth 32), '"numaio-verbatim-(\d+)"', { $Verbatim[[int] $args[0].Groups[1].Value] })
}

# A copy made of ordered tables, whose keys match in any case, as those of a campaign do.
function ConvertTo-Table {
    param([object] $Value, [switch] $OwnKeys)

    if ($Value -is [array]) {
        return , @(foreach ($item in $Value) { ConvertTo-Table $item })
    }
    if ($Value -is [switch]) {
        return $Value.IsPresent
    }
    if ($Value -is [timespan] -or $Value -is [IO.FileSystemInfo]) {
        return $(if ($Value -is [timespan]) { "$($Value.TotalSeconds)s" } else { $Value.FullName })
    }
    if ($Value -isnot [Collections.IDictionary] -and $Value -isnot [Management.Automation.PSCustomObject]) {
        return $Value
    }
    $table = [ordered]@{}
    foreach ($property in ([pscustomobject] $Value).PSObject.Properties) {
        $key = $property.Name
        if (-not $OwnKeys) {
            $key = $key.Substring(0, 1).ToLowerInvariant() + $key.Substring(1)
        }
        $table[$key] = ConvertTo-Table $property.Value -OwnKeys:($key -eq 'environment')
    }
    $table
}

# Makes each relative path of a campaign lead to the same file from another folder.
function Move-CampaignPath {
    param([Collections.IDictionary] $Campaign, [string] $From, [string] $To)

    $move = {
        param([object] $Table, [string] $Key, [scriptblock] $IsPath = { $true })

        if ($Table -is [Collections.IDictionary] -and $Table[$Key]) {
            $items = @($Table[$Key])
            for ($i = 0; $i -lt $items.Count; $i++) {
                if ($items[$i] -is [string] -and $items[$i].Trim() -notmatch '^([\\/]|\w+:)' -and (& $IsPath $items[$i].Trim() $i)) {
                    $items[$i] = Get-RelativePath $To ([IO.Path]::Combine($From, $items[$i].Trim()))
                }
            }
            if ($Table[$Key] -is [array]) { $Table[$Key] = $items } else { $Table[$Key] = $items[0] }
        }
    }
    & $move $Campaign '$schema'
    & $move $Campaign 'numaProfiles' { $args[0] -match '[.\\/]' }
    & $move $Campaign['targets'] 'files'
    & $move $Campaign['validation'] 'specs' { $args[0] -match '[.\\/]' -or [IO.File]::Exists([IO.Path]::Combine($From, $args[0])) }
    foreach ($application in @($Campaign['applications'])) {
        & $move $application 'inputs'
        & $move $application 'command' { $args[1] -eq 0 -and $args[0] -match '[\\/]' }
    }
}

# Only a file that a campaign names by a relative path is copied to other servers with it.
function Get-RelativePath {
    param([string] $Folder, [string] $Path)

    $full = [IO.Path]::GetFullPath($Path)
    if ([IO.Path]::GetPathRoot($full) -ne [IO.Path]::GetPathRoot($Folder)) {
        return $full
    }
    $from, $to = @($Folder.TrimEnd('\', '/').Split([IO.Path]::DirectorySeparatorChar)), @($full.Split([IO.Path]::DirectorySeparatorChar))
    $shared = 0
    while ($shared -lt [Math]::Min($from.Count, $to.Count - 1) -and [string]::Equals($from[$shared], $to[$shared], $(if (Test-Windows) { 'OrdinalIgnoreCase' } else { 'Ordinal' }))) {
        $shared++
    }
    $up = if ($from.Count -gt $shared) { '../' * ($from.Count - $shared) } else { './' }
    $up + ($to[$shared..($to.Count - 1)] -join '/')
}
