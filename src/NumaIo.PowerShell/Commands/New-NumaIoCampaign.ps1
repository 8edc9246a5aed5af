function New-NumaIoCampaign {
    <#
    .SYNOPSIS
    Writes a campaign file.
    .DESCRIPTION
    What you leave out keeps its default, or its value in the built-in campaign that From names. Get-NumaIoPlan checks the file.
    Pattern, BlockSize, WritePercent, Threads, QueueDepth, IoRing, BypassIo, Span and Rate describe one workload, which replaces those of From. A list sweeps its value.
    .PARAMETER Path
    The file to write. Its name becomes the name of the campaign.
    .PARAMETER From
    A built-in campaign to start from.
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
    The measured time of each run.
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
    .EXAMPLE
    New-NumaIoCampaign .\depth.json -BlockSize 4KB -QueueDepth 1, 8, 32 -Placement local, remote -Duration 2m

    Writes a sweep of queue depth and placement over every free NVMe drive.
    .EXAMPLE
    New-NumaIoCampaign .\qos.json -Stream @{ Name = 'reader'; Threads = 1; QueueDepth = 1 }, @{ Name = 'writer'; WritePercent = 100; Rate = '100 MB/s', '400 MB/s' }

    Writes a campaign that measures read latency beside two rates of writes.
    #>
    [CmdletBinding(SupportsShouldProcess)]
    [OutputType([IO.FileInfo])]
    param(
        [Parameter(Mandatory, Position = 0)] [Alias('LiteralPath')] [psobject] $Path,
        [ValidateNotNullOrEmpty()] [string] $From,
        [Parameter(ValueFromPipeline)] [Alias('Serial')] [psobject[]] $Drive,
        [ValidateNotNullOrEmpty()] [psobject[]] $File,
        [ValidateNotNullOrEmpty()] [string] $Size,
        [ValidateNotNullOrEmpty()] [int[]] $DriveCount,
        [ValidateNotNullOrEmpty()] [string[]] $NumaProfile,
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
        [switch] $Soak
    )

    begin { $drives = @() }
    process { $drives += $Drive }
    end {
        Invoke-Body $PSCmdlet {
            $settings = Get-CampaignSetting $PSCmdlet $drives
            $target = Resolve-FullPath $Path
            if ([IO.File]::Exists($target) -and -not $Force) {
                throw (New-Failure 'file-exists' "$target exists. To replace it, add -Force." $target)
            }
            $workloadKeys = 'pattern', 'blockSize', 'writePercent', 'threads', 'queueDepth', 'ioRing', 'bypassIo', 'span', 'rate', 'streams'
            $json = ConvertTo-Json (ConvertTo-Campaign $settings $workloadKeys) -Depth 20
            if ($PSCmdlet.ShouldProcess($target, 'Write a campaign file')) {
                $null = [IO.Directory]::CreateDirectory([IO.Path]::GetDirectoryName($target))
                [IO.File]::WriteAllText($target, $json + [Environment]::NewLine)
                Get-Item -LiteralPath $target -Force
            }
        }
    }
}
