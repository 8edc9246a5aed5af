function New-NumaIoCampaign {
    <#
    .SYNOPSIS
    Writes a campaign file.
    .DESCRIPTION
    What you leave out keeps its default, or its value in From. Pipe the file to Get-NumaIoPlan, which checks it, or to Invoke-NumaIoCampaign.
    Pattern, BlockSize, WritePercent, Threads, QueueDepth, IoRing, BypassIo, Span and Rate describe one workload, or change that value in each of From's. A list sweeps its value.
    .PARAMETER Path
    The file to write. Its name becomes the name of the campaign.
    .PARAMETER From
    A campaign file or a built-in campaign to start from. Its relative paths still lead to the same files. Its name and comments are not copied, nor a built-in description of a load that you change.
    .PARAMETER Drive
    Drives or serial numbers. An empty list or pipeline is an error.
    .PARAMETER File
    Files to measure in place of drives.
    .PARAMETER Size
    The size of each file that NumaIo creates, such as 8GB.
    .PARAMETER DriveCount
    The numbers of drives to run together.
    .PARAMETER NumaProfile
    The NUMA profiles to sweep.
    .PARAMETER Placement
    How threads are pinned.
    .PARAMETER Pattern
    Random or sequential.
    .PARAMETER BlockSize
    The size of each I/O, such as 4KB.
    .PARAMETER WritePercent
    The share of writes.
    .PARAMETER Threads
    Threads for each drive.
    .PARAMETER QueueDepth
    Outstanding I/Os for each thread.
    .PARAMETER IoRing
    Whether DiskSpd 2.3 issues I/O through an IoRing. $false, $true measures both ways.
    .PARAMETER BypassIo
    Whether DiskSpd 2.3 reads files with BypassIO: off, partial or full.
    .PARAMETER Span
    How much of each drive to use: a size such as 64GB, or a share such as '25%'.
    .PARAMETER Rate
    The pace of each drive: IOPS such as 5000, or a throughput in quotes, such as '200 MB/s'.
    .PARAMETER Stream
    Streams that run at once on each drive, in place of Pattern to Rate: a hashtable for each, with a Name and any of those keys.
    .PARAMETER Warmup
    Load before each measurement: seconds, text such as 30s, or a TimeSpan.
    .PARAMETER Duration
    The measured time of each run. Like Warmup, it holds for every workload of From.
    .PARAMETER Repeats
    Runs of each point.
    .PARAMETER Solo
    Also measures every drive alone.
    .PARAMETER Soak
    Measures each point for the whole Duration, in parts that are saved as they end.
    .PARAMETER Memory
    Also measures memory, once for each NUMA profile.
    .PARAMETER Oversubscribe
    Lets threads share a CPU when there are too few.
    .PARAMETER Force
    Replaces the file if it exists.
    .PARAMETER Name
    The name of the campaign, in place of that of the file.
    .PARAMETER Description
    What the campaign is for.
    .PARAMETER ScratchFiles
    The number of files to create, measure and remove, in place of drives.
    .PARAMETER DriveOrder
    Whether drives are added across the nodes (spread) or node by node (packed).
    .PARAMETER Smt
    Whether the BIOS must have SMT on or off.
    .PARAMETER Workload
    Workloads in place of those of From: a hashtable for each, with any of Name, Pattern to Rate, Streams, Warmup and Duration.
    .PARAMETER MinDuration
    Lets a run end this early, once its IOPS is known to Precision. Duration is then the longest.
    .PARAMETER Precision
    The precision at which a run may end early. The default is 1%.
    .PARAMETER Trace
    Adds a short traced run of each point.
    .PARAMETER SoakPart
    The longest part of a soak. The default is 5 minutes.
    .PARAMETER HealthEvery
    How often a soak reads each drive's health. The default is 30 seconds.
    .PARAMETER Precondition
    Brings the drives to steady state first, which destroys their data. RoundTime to Purge imply it.
    .PARAMETER RoundTime
    The length of each round of preconditioning.
    .PARAMETER MaxRounds
    The most rounds. The default is 25.
    .PARAMETER MaxIdle
    How long a drive may wait before its write steady state is established again. The default is 10 minutes.
    .PARAMETER RandomPasses
    How many times its capacity each drive gets in random writes, before any round of them. The default is 1.
    .PARAMETER Purge
    Trims each whole drive before its first fill.
    .PARAMETER Spec
    Drive specs to judge the drives by: files or built-in names.
    .PARAMETER AddWorkloads
    Adds a workload for each rating of the specs that has none.
    .PARAMETER OnlyMeasured
    Judges only the ratings that a workload measures.
    .PARAMETER Require
    Requirements: a hashtable for each, such as @{ Workload = 'qos'; Stream = 'reader'; P99Latency = '500 us' }.
    .PARAMETER Application
    Programs to score under each NUMA profile: a hashtable for each, with Name, Command and Score. Their paths start at the campaign file.
    .PARAMETER Engine
    The engine. The default is DiskSpd on Windows and fio on Linux.
    .PARAMETER ExtraArgument
    More arguments for the engine.
    .EXAMPLE
    New-NumaIoCampaign .\depth.json -BlockSize 4KB -QueueDepth 1, 8, 32 -Placement local, remote -Duration 2m

    Writes a sweep of queue depth and placement over every free NVMe drive.
    .EXAMPLE
    New-NumaIoCampaign .\qos.json -Stream @{ Name = 'reader'; Threads = 1; QueueDepth = 1 }, @{ Name = 'writer'; WritePercent = 100; Rate = '100 MB/s', '400 MB/s' }

    Writes a campaign that measures read latency beside two rates of writes.
    .EXAMPLE
    New-NumaIoCampaign .\paced.json -From quick -Span '50%' -Rate 2000, 4000 | Invoke-NumaIoCampaign -OutputPath .\paced -WhatIf

    Changes two values of a built-in campaign, and checks that it could run here.
    .EXAMPLE
    New-NumaIoCampaign .\ring.json -From quick -IoRing $false, $true -BypassIo off, full -Engine diskspd -Trace

    Writes a traced comparison of the I/O paths of DiskSpd 2.3.
    .EXAMPLE
    New-NumaIoCampaign .\night.json -Soak -Duration 12h -SoakPart 2m -HealthEvery 1m -Require @{ Consistency = '90%'; LongestStall = '2s' }

    Writes a soak of twelve hours that fails a drive which stalls.
    .EXAMPLE
    New-NumaIoCampaign .\accept.json -Spec micron-7300-pro-1920 -AddWorkloads -Purge -RandomPasses 2 -MaxIdle 5m -Workload @{ WritePercent = 30; Duration = '5m' }

    Writes a qualification: every rating of a data sheet, and one workload of your own.
    #>
    [CmdletBinding(SupportsShouldProcess)]
    [OutputType([IO.FileInfo])]
    param(
        [Parameter(Mandatory, Position = 0)] [Alias('LiteralPath')] [psobject] $Path,
        [ValidateNotNullOrEmpty()] [psobject] $From,
        [Parameter(ValueFromPipeline)] [Alias('Serial')] [psobject[]] $Drive,
        [ValidateNotNullOrEmpty()] [psobject[]] $File,
        [ValidateNotNullOrEmpty()] [string] $Size,
        [ValidateNotNullOrEmpty()] [int[]] $DriveCount,
        [Alias('NumaProfiles')] [ValidateNotNullOrEmpty()] [string[]] $NumaProfile,
        [ValidateSet('local', 'remote', 'consecutive', 'unpinned', 'each-node')] [string[]] $Placement,
        [ValidateSet('random', 'sequential')] [string] $Pattern,
        [ValidateNotNullOrEmpty()] [string[]] $BlockSize,
        [ValidateNotNullOrEmpty()] [int[]] $WritePercent,
        [ValidateNotNullOrEmpty()] [int[]] $Threads,
        [ValidateNotNullOrEmpty()] [int[]] $QueueDepth,
        [ValidateNotNullOrEmpty()] [string] $Warmup,
        [ValidateNotNullOrEmpty()] [string] $Duration,
        [int] $Repeats,
        [switch] $Solo,
        [switch] $Memory,
        [switch] $Oversubscribe,
        [switch] $Force,
        [ValidateNotNullOrEmpty()] [bool[]] $IoRing,
        [ValidateSet('off', 'partial', 'full')] [string[]] $BypassIo,
        [ValidateNotNullOrEmpty()] [string[]] $Span,
        [ValidateNotNullOrEmpty()] [string[]] $Rate,
        [ValidateNotNullOrEmpty()] [Collections.IDictionary[]] $Stream,
        [switch] $Soak,
        [ValidateNotNullOrEmpty()] [string] $Name,
        [string] $Description,
        [ValidateRange(1, 1024)] [int] $ScratchFiles,
        [ValidateSet('spread', 'packed')] [string] $DriveOrder,
        [ValidateSet('on', 'off')] [string] $Smt,
        [ValidateNotNullOrEmpty()] [Collections.IDictionary[]] $Workload,
        [ValidateNotNullOrEmpty()] [string] $MinDuration,
        [ValidateNotNullOrEmpty()] [string] $Precision,
        [switch] $Trace,
        [ValidateNotNullOrEmpty()] [string] $SoakPart,
        [ValidateNotNullOrEmpty()] [string] $HealthEvery,
        [switch] $Precondition,
        [ValidateNotNullOrEmpty()] [string] $RoundTime,
        [int] $MaxRounds,
        [ValidateNotNullOrEmpty()] [string] $MaxIdle,
        [double] $RandomPasses,
        [switch] $Purge,
        [ValidateNotNullOrEmpty()] [psobject[]] $Spec,
        [switch] $AddWorkloads,
        [switch] $OnlyMeasured,
        [ValidateNotNullOrEmpty()] [Collections.IDictionary[]] $Require,
        [ValidateNotNullOrEmpty()] [Collections.IDictionary[]] $Application,
        [ValidateSet('diskspd', 'fio')] [string] $Engine,
        [ValidateNotNullOrEmpty()] [string[]] $ExtraArgument
    )

    begin { $named, $piped = (@{} + $PSBoundParameters), @() }
    process { if ($MyInvocation.ExpectingInput) { $piped += $_ } }
    end {
        Invoke-Body $PSCmdlet {
            $settings = Get-CampaignSetting $PSCmdlet $named $piped
            $target = Resolve-FullPath $Path
            if ([IO.File]::Exists($target) -and -not $Force) {
                throw (New-Failure 'file-exists' "$target exists. To replace it, add -Force." $target)
            }
            $verbatim = [Collections.Generic.List[string]]::new()
            $source = if ($From) { Resolve-FileOrName $From }
            $campaign = if ($source) { Copy-Campaign $source $target $verbatim } else { [ordered]@{} }
            $isBuiltIn = $source -and $source -notmatch '[\\/]'
            # The report quotes the description, and a built-in one names the load.
            if ($isBuiltIn -and @('Pattern', 'BlockSize', 'WritePercent', 'Workload', 'Stream' | Where-Object { $settings.ContainsKey($_) })) {
                $campaign.Remove('description')
            }
            Set-CampaignSetting $campaign (ConvertTo-FileSetting $settings $campaign ([IO.Path]::GetDirectoryName($target)))
            $json = ConvertTo-CampaignText $campaign $verbatim
            if ($PSCmdlet.ShouldProcess($target, 'Write a campaign file')) {
                $null = [IO.Directory]::CreateDirectory([IO.Path]::GetDirectoryName($target))
                [IO.File]::WriteAllText($target, $json + [Environment]::NewLine)
                Get-Item -LiteralPath $target -Force
            }
        }
    }
}
