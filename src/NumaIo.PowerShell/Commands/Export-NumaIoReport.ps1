function Export-NumaIoReport {
    <#
    .SYNOPSIS
    Writes one self-contained HTML report, and returns the files that it wrote.
    .DESCRIPTION
    Several results give one fleet report, which names the outlier servers and drives.
    .PARAMETER Path
    Results folders or results. Wildcards are not expanded.
    .PARAMETER OutputPath
    The HTML file. The default is report.html in the results folder. For several it is fleet-report.html, in their parent folder if they share one.
    .PARAMETER ChartPath
    A folder in which to save every chart as SVG and PNG too.
    .PARAMETER CsvPath
    A file in which to save the points of one result as CSV too.
    .PARAMETER JUnitPath
    A file in which to save the verdicts of one result as JUnit XML too.
    .PARAMETER CsvBy
    What a row of the CSV is: a Point, or one Drive in a point, a Run or a Second.
    .PARAMETER Spec
    Drive specs to judge by in place of those in the folder, which is not changed. The default file is then FOLDER-SPEC.html, in the current location.
    .PARAMETER FoldedPath
    A file in which to save the stacks of one result's traced runs, for flame graph tools.
    .EXAMPLE
    Export-NumaIoReport .\before -OutputPath .\before.html -CsvPath .\before.csv

    Writes a report to send, and the points for a spreadsheet.
    .EXAMPLE
    Export-NumaIoReport .\before -Spec micron-7300-pro-1920 -CsvPath .\drives.csv -CsvBy Drive

    Judges the same runs by another data sheet, and saves a row for each drive of each point.
    .EXAMPLE
    Export-NumaIoReport .\traced -FoldedPath .\stacks.txt -WhatIf

    For a campaign that was run with -Trace, would save the stacks too.
    #>
    [CmdletBinding(SupportsShouldProcess)]
    [OutputType([IO.FileInfo])]
    param(
        [Parameter(Mandatory, Position = 0, ValueFromPipeline)] [Alias('LiteralPath')] [psobject[]] $Path,
        [Parameter(Position = 1)] [ValidateNotNullOrEmpty()] [psobject] $OutputPath,
        [ValidateNotNullOrEmpty()] [psobject] $ChartPath,
        [ValidateNotNullOrEmpty()] [psobject] $CsvPath,
        [ValidateNotNullOrEmpty()] [psobject] $JUnitPath,
        [ValidateNotNullOrEmpty()] [psobject[]] $Spec,
        [ValidateSet('Point', 'Drive', 'Run', 'Second')] [string] $CsvBy,
        [ValidateNotNullOrEmpty()] [psobject] $FoldedPath
    )

    begin { $results = @() }
    process { $results += $Path }
    end {
        Invoke-Body $PSCmdlet {
            $folders = @($results | ForEach-Object { Resolve-ResultsFolder $_ } | Select-Object -Unique)
            if (-not $folders) {
                return
            }
            if ($CsvBy -and -not $CsvPath) {
                throw (New-Failure 'bad-arguments' '-CsvBy chooses the rows of a CSV file. Name the file with -CsvPath.')
            }
            $tables = [ordered]@{}
            if ($CsvPath) { $tables['--csv'] = Resolve-FullPath $CsvPath }
            if ($JUnitPath) { $tables['--junit'] = Resolve-FullPath $JUnitPath }
            if ($FoldedPath) { $tables['--folded'] = Resolve-FullPath $FoldedPath }
            if ($tables.Count -gt 0 -and $folders.Count -gt 1) {
                throw (New-Failure 'bad-arguments' "-CsvPath, -JUnitPath and -FoldedPath take one result, and there are $($folders.Count). Export each to a file of its own.")
            }
            $report = if ($OutputPath) { Resolve-FullPath $OutputPath } else { Get-ReportPath $folders $Spec }
            if (-not $PSCmdlet.ShouldProcess($report, 'Write a report')) {
                return
            }

            $written = Invoke-Tool @('report'; $folders; '--out', $report; ConvertTo-SpecOption $Spec; if ($ChartPath) { '--charts', (Resolve-FullPath $ChartPath) })
            foreach ($server in @(Get-Value $written 'Servers' | Where-Object Problem)) {
                Write-Warning "$($server.Name): $($server.Problem)"
            }
            if ($tables.Count -gt 0) {
                $null = Invoke-Tool @('results'; $folders; ConvertTo-SpecOption $Spec; foreach ($option in $tables.Keys) { $option, $tables[$option] }; if ($CsvBy) { '--by', $CsvBy })
            }
            @($written.Report; $written.Charts; $tables.Values) | ForEach-Object { Get-Item -LiteralPath $_ -Force }
        }
    }
}
