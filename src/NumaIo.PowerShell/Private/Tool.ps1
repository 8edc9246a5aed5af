$Runnable = @{}

function Get-LocalRuntime {
    if (Test-Windows) { 'win-x64' } else { 'linux-x64' }
}

function Find-Tool {
    param([string] $Runtime = (Get-LocalRuntime))

    if ($env:NUMAIO_EXE -and $Runtime -eq (Get-LocalRuntime)) {
        $path = Resolve-FullPath $env:NUMAIO_EXE.Trim('"')
        $advice = 'NUMAIO_EXE names that path. Correct it, or remove it to use the executable of the module.'
    }
    else {
        $name = if ($Runtime -eq 'win-x64') { 'numaio.exe' } else { 'numaio' }
        $path = [IO.Path]::Combine($ModuleRoot, 'bin', $Runtime, $name)
        $advice = "Import the module of a release that has $Runtime. In a checkout, set NUMAIO_EXE to the executable that you built."
    }
    if (-not [IO.File]::Exists($path)) {
        throw (New-Failure 'executable-missing' "There is no NumaIo executable at $path. $advice" $path)
    }
    if (-not $Runnable[$path]) {
        Grant-Execute $path
        $Runnable[$path] = $true
    }
    $path
}

# Runs numaio --json and returns its document. An error of numaio is thrown, under its own id.
function Invoke-Tool {
    param([string[]] $Arguments, [hashtable] $Environment = @{}, [string] $RunFolder, [switch] $KeepNames, [switch] $AsText)

    $tool = Find-Tool
    Write-Verbose "$tool $(ConvertTo-CommandLine $Arguments)"
    try {
        $process = Start-Program $tool ($Arguments + '--json') (Get-WorkingFolder) $Environment
    }
    catch {
        throw (New-Failure 'executable-failed' "$tool did not start: $($_.Exception.GetBaseException().Message)" $tool)
    }
    try {
        $stdout = $process.StandardOutput.ReadToEndAsync()
        $stderr = @(Receive-Stderr $process) -join "`n"
        $process.WaitForExit()
        if ($AsText -and $process.ExitCode -eq 0) {
            return $stdout.Result.Trim()
        }
        ConvertFrom-ToolOutput @{ ExitCode = $process.ExitCode; Stdout = $stdout.Result; Stderr = $stderr } -KeepNames:$KeepNames
    }
    finally {
        Stop-Tool $process $tool $RunFolder
    }
}

# Shows progress and warnings as they come, and returns the other lines.
function Receive-Stderr {
    param([Diagnostics.Process] $Process)

    $progressed = $false
    while ($true) {
        $next = $Process.StandardError.ReadLineAsync()
        # PowerShell sees Ctrl-C only between statements.
        while (-not $next.Wait(200)) { }
        if ($null -eq $next.Result) {
            break
        }
        $progressed = $progressed -or $next.Result.StartsWith('{"event":"progress"')
        Write-ToolLine $next.Result
    }
    if ($progressed) {
        Write-Progress -Activity 'NumaIo' -Completed
    }
}

function Write-ToolLine {
    param([string] $Line, [string] $Prefix)

    if ($Line.StartsWith('{"event":')) {
        $news = ConvertFrom-Json $Line
        switch ($news.event) {
            'progress' { Write-StepProgress 'NumaIo' $news }
            'warning' { Write-Warning "$Prefix$($news.message)" }
            'message' { Write-Verbose "$Prefix$($news.message)" }
        }
    }
    elseif ($Line.StartsWith('warning: ')) {
        Write-Warning "$Prefix$($Line.Substring(9))"
    }
    else {
        $Line
    }
}

function Write-StepProgress {
    param([string] $Activity, [psobject] $Step, [int] $Id)

    $live = foreach ($drive in @(Get-Value $Step 'liveIops' | Where-Object { $_ })) { '{0} {1:N0}' -f $drive.drive, $drive.iops }
    $operation = if ($live) { "IOPS: $($live -join '; ')" }
    Write-Progress -Id $Id -Activity $Activity -Status "[$($Step.stepsDone + 1)/$($Step.stepsTotal)] $($Step.activity)" -CurrentOperation $operation `
        -PercentComplete ([Math]::Min(100, 100 * $Step.stepsDone / [Math]::Max(1, $Step.stepsTotal))) -SecondsRemaining $Step.secondsLeft
}

# After Ctrl-C. Only a console passes that on to numaio, so a campaign is asked to stop, which also removes its scratch files.
function Stop-Tool {
    param([Diagnostics.Process] $Process, [string] $Tool, [string] $RunFolder)

    $clock = [Diagnostics.Stopwatch]::StartNew()
    while (-not $Process.WaitForExit(500) -and $RunFolder -and $clock.Elapsed.TotalSeconds -lt 30) {
        $null = Invoke-Program $Tool 'stop', $RunFolder
    }
    if (-not $Process.HasExited) {
        $Process.Kill()
    }
    $Process.Dispose()
}
