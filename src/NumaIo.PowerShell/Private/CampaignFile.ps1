# Where each parameter of New-NumaIoCampaign goes in the file. A switch comes before the keys inside its section.
$CampaignKeys = [ordered]@{
    Name = 'name'; Description = 'description'; Drive = 'targets.serials'; File = 'targets.files'; ScratchFiles = 'targets.scratchFiles'; Size = 'targets.size'
    DriveCount = 'driveCounts'; DriveOrder = 'driveOrder'; NumaProfile = 'numaProfiles'; Smt = 'smt'; Placement = 'placements'; Workload = 'workloads'
    Warmup = 'warmup'; Duration = 'duration'; Repeats = 'repeats'; Solo = 'solo'; Oversubscribe = 'oversubscribe'; Memory = 'memory'; Trace = 'trace'
    Soak = 'soak'; SoakPart = 'soak.part'; HealthEvery = 'soak.healthEvery'
    Precondition = 'precondition'; RoundTime = 'precondition.roundTime'; MaxRounds = 'precondition.maxRounds'; MaxIdle = 'precondition.maxIdle'
    RandomPasses = 'precondition.randomPasses'; Purge = 'precondition.purge'
    Spec = 'validation.specs'; AddWorkloads = 'validation.addWorkloads'; OnlyMeasured = 'validation.onlyMeasured'; Require = 'validation.require'
    Application = 'applications'; Engine = 'engine'; ExtraArgument = 'extraArguments'
}
$LoadKeys = 'pattern', 'blockSize', 'writePercent', 'threads', 'queueDepth', 'ioRing', 'bypassIo', 'span', 'rate'

# The settings with the values that a campaign file in Folder has for them.
function ConvertTo-FileSetting {
    param([hashtable] $Settings, [Collections.IDictionary] $Campaign, [string] $Folder)

    $values = $Settings.Clone()
    if ($values['File']) {
        $values.File = @($values.File | ForEach-Object { Resolve-FullPath $_ })
    }
    foreach ($name in @('Spec', 'NumaProfile' | Where-Object { $values[$_] })) {
        $values[$name] = @($values[$name] | ForEach-Object {
                $path = Resolve-FileOrName $_
                if ($path -match '[\\/]' -and [IO.File]::Exists($path)) { Get-RelativePath $Folder $path } else { [string] $_ }
            })
    }
    if ($values['Smt']) {
        $values.Smt = $values.Smt -eq 'on'
    }
    if (($values['MinDuration'] -or $values['Precision']) -and $values['Duration'] -and $Campaign['duration'] -is [Collections.IDictionary]) {
        $Campaign.duration['max'] = $values.Duration
        $values.Duration = $Campaign.duration
    }
    $values
}

# Without Duration, the campaign and each workload keep their own longest time.
function Set-EarlyStop {
    param([Collections.IDictionary] $Campaign, [hashtable] $Settings)

    $timed = @($Campaign['workloads'] | Where-Object { $_ -is [Collections.IDictionary] -and $_['duration'] })
    foreach ($table in @($Campaign) + $timed) {
        $stop = if ($table['duration'] -is [Collections.IDictionary]) { $table.duration } else { [ordered]@{ max = $table['duration'] } }
        if ($Settings['MinDuration']) { $stop['min'] = $Settings.MinDuration }
        if ($Settings['Precision']) { $stop['precision'] = $Settings.Precision }
        if (-not $stop['max']) {
            throw (New-Failure 'bad-arguments' 'A run that may end early needs its longest time. Add -Duration.')
        }
        $table['duration'] = $stop
    }
}

# Changes only what Settings names.
function Set-CampaignSetting {
    param([Collections.IDictionary] $Campaign, [hashtable] $Settings)

    Clear-Replaced $Campaign $Settings
    foreach ($name in @($CampaignKeys.Keys | Where-Object { $Settings.ContainsKey($_) })) {
        $value = ConvertTo-Table $Settings[$name]
        $key, $inner = $CampaignKeys[$name].Split('.')
        $isSection = $Campaign[$key] -is [Collections.IDictionary]
        if (-not $inner) {
            # -Soak or -Precondition is already met by a section of settings.
            if (-not ($isSection -and $value -is [bool] -and $value)) { $Campaign[$key] = $value }
        }
        elseif ($isSection -or $value -isnot [bool] -or $value) {
            if (-not $isSection) { $Campaign[$key] = [ordered]@{} }
            $Campaign[$key][$inner] = $value
        }
    }
    if ($Settings['Size'] -and -not ($Campaign.targets['files'] -or $Campaign.targets['scratchFiles'])) {
        throw (New-Failure 'bad-arguments' '-Size is the size of the files that NumaIo creates. Give -File or -ScratchFiles too, or leave it out.')
    }
    Set-Workload $Campaign $Settings
    if ($Settings['MinDuration'] -or $Settings['Precision']) {
        Set-EarlyStop $Campaign $Settings
    }
}

# Removes what would contradict the settings.
function Clear-Replaced {
    param([Collections.IDictionary] $Campaign, [hashtable] $Settings)

    $kinds = @('Drive', 'File', 'ScratchFiles' | Where-Object { $Settings.ContainsKey($_) })
    if ($kinds.Count -gt 1) {
        throw (New-Failure 'bad-arguments' "A campaign measures drives or files. Give -$($kinds[0]) or -$($kinds[1]), not both.")
    }
    if ($kinds -and $Campaign['targets'] -is [Collections.IDictionary]) {
        @('serials', 'files', 'scratchFiles'; if ($kinds[0] -eq 'Drive') { 'size' }) | ForEach-Object { $Campaign.targets.Remove($_) }
    }
    foreach ($workload in @($Campaign['workloads'] | Where-Object { $_ -is [Collections.IDictionary] })) {
        'warmup', 'duration' | Where-Object { $Settings.ContainsKey($_) } | ForEach-Object { $workload.Remove($_) }
    }
}

function Set-Workload {
    param([Collections.IDictionary] $Campaign, [hashtable] $Settings)

    $changes = [ordered]@{}
    $LoadKeys | Where-Object { $Settings.ContainsKey($_) } | ForEach-Object { $changes[$_] = $Settings[$_] }
    if ($Settings['Stream']) {
        if ($changes.Count -gt 0 -or $Settings['Workload']) {
            throw (New-Failure 'bad-arguments' '-Stream describes the whole workload. Put Pattern to Rate in each stream, and leave out -Workload.')
        }
        $Campaign.workloads = @([ordered]@{ streams = ConvertTo-Table $Settings.Stream })
        return
    }
    if (-not $Campaign['workloads']) {
        $rated = $Campaign['validation'] -is [Collections.IDictionary] -and $Campaign.validation['addWorkloads']
        if ($rated -and $changes.Count -gt 0) {
            throw (New-Failure 'bad-arguments' "The workloads come from the drive specs, so there is none to change. To add your own, use -Workload.")
        }
        if (-not $rated) { $Campaign.workloads = @($changes) }
        return
    }
    if ($changes.Count -gt 0) {
        $changed = @($Campaign.workloads | ForEach-Object { Update-Workload $_ $changes })
        $seen = [Collections.Generic.HashSet[string]]::new()
        $Campaign.workloads = @($changed | Where-Object { $seen.Add((ConvertTo-Json $_ -Depth 9 -Compress)) })
    }
}

function Update-Workload {
    param([Collections.IDictionary] $Workload, [Collections.IDictionary] $Changes)

    if ($Workload['streams']) {
        throw (New-Failure 'bad-arguments' "A workload has streams, and $(@($Changes.Keys)[0]) cannot tell them apart. Give all of them anew with -Stream or -Workload.")
    }
    # A name such as randread-4k would no longer be true, and numaio makes one that is.
    if ($Workload['name'] -match '^(rand|seq)(read|write|rw)-' -and ($Changes['pattern'] -or $Changes['blockSize'] -or $Changes.Contains('writePercent'))) {
        $Workload.Remove('name')
    }
    foreach ($key in $Changes.Keys) {
        $Workload[$key] = $Changes[$key]
    }
    $Workload
}
