function Import-NumaIoResult {
    <#
    .SYNOPSIS
    Reads DiskSpd or fio output that you already have, and returns its runs.
    .PARAMETER Path
    Files or folders of DiskSpd's text or XML, or fio's JSON, text or terse output. A file name may hold * and ?.
    .PARAMETER OutputPath
    A results folder to add the runs to, so that they can be reported and compared. The runs can then be piped to Export-NumaIoReport.
    .PARAMETER Concurrent
    The files ran at the same time, one for each drive, and make one point.
    .PARAMETER NumaProfile
    The NUMA profile that the server was in.
    .EXAMPLE
    Get-ChildItem .\old-runs | Import-NumaIoResult -OutputPath .\imported | Export-NumaIoReport

    Makes a report of earlier runs.
    #>
    [CmdletBinding(SupportsShouldProcess)]
    [OutputType('NumaIo.ImportedRun')]
    param(
        [Parameter(Mandatory, Position = 0, ValueFromPipeline)] [Alias('LiteralPath')] [psobject[]] $Path,
        [Parameter(Position = 1)] [ValidateNotNullOrEmpty()] [psobject] $OutputPath,
        [switch] $Concurrent,
        [Alias('NumaProfiles', 'CurrentNumaProfile')] [ValidateNotNullOrEmpty()] [string] $NumaProfile
    )

    begin { $files = @() }
    process { $files += $Path }
    end {
        Invoke-Body $PSCmdlet {
            param([hashtable] $Settings)

            $folder = if ($OutputPath) { Resolve-FullPath $OutputPath }
            if (-not $files -or ($folder -and -not $PSCmdlet.ShouldProcess($folder, "Add the runs of $($files.Count) file$(if ($files.Count -ne 1) { 's' })"))) {
                return
            }
            $options = @(ConvertTo-Option $Settings @{ Concurrent = '--concurrent'; NumaProfile = '--numa-profile' }; if ($folder) { '--out', $folder })
            $imported = Invoke-Tool @('import'; $files | ForEach-Object { Resolve-FullPath $_ }; $options)
            $runs = if ($Concurrent -and $imported.Concurrent) { $imported.Concurrent } else { $imported.Runs }
            Add-TypeName @($runs | Add-Member Folder $imported.Folder -PassThru) 'ImportedRun'
        }
    }
}
