function ConvertTo-Campaign {
    param([hashtable] $Settings, [string[]] $WorkloadKeys)

    $campaign = [ordered]@{}
    if ($Settings['From']) {
        $builtIn = Invoke-Tool 'profiles', $Settings.From -KeepNames
        if (-not (Get-Value $builtIn 'workloads')) {
            throw (New-Failure 'bad-arguments' "'$($Settings.From)' is built in, but is not a campaign. Press Tab after -From to see the campaigns." $Settings.From)
        }
        $builtIn.PSObject.Properties | Where-Object Name -notin '$schema', 'name', 'description' | ForEach-Object { $campaign[$_.Name] = $_.Value }
    }

    if ($Settings['Drive'] -and $Settings['File']) {
        throw (New-Failure 'bad-arguments' 'A campaign measures drives or files. Give -Drive or -File, not both.')
    }
    if ($Settings['Drive']) {
        $campaign.targets = [pscustomobject]@{ serials = [string[]] $Settings.Drive }
    }
    if ($Settings['File']) {
        $campaign.targets = [pscustomobject]@{ files = [string[]] @($Settings.File | ForEach-Object { Resolve-FullPath $_ }) }
    }
    if ($Settings['Size']) {
        if (-not $campaign['targets'] -or $Settings['Drive']) {
            throw (New-Failure 'bad-arguments' '-Size is the size of the files that NumaIo creates. Give -File too, or leave it out.')
        }
        Add-Member -InputObject $campaign.targets -NotePropertyName size -NotePropertyValue $Settings.Size -Force
    }

    $workload = [ordered]@{}
    Copy-Setting $Settings $workload $WorkloadKeys
    if ($workload.Count -gt 0 -or -not $campaign['workloads']) {
        $campaign.workloads = @($workload)
    }
    Copy-Setting $Settings $campaign 'driveCounts', 'numaProfiles', 'placements', 'warmup', 'duration', 'repeats', 'solo', 'soak', 'memory', 'oversubscribe'
    $campaign
}

# A key of the file is the name of its parameter, or the plural of it.
function Copy-Setting {
    param([hashtable] $Settings, [Collections.IDictionary] $To, [string[]] $Keys)

    foreach ($key in $Keys) {
        foreach ($name in @($Settings.Keys | Where-Object { $key -in $_, "${_}s" })) {
            $To[$key] = $Settings[$name]
            if ($Settings[$name] -is [switch]) {
                $To[$key] = $Settings[$name].IsPresent
            }
        }
    }
}
