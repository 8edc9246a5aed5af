function Compare-NumaIoResult {
    <#
    .SYNOPSIS
    Says what changed between two campaigns, and whether it is more than noise.
    .DESCRIPTION
    A regression is not an error: test whether Verdict is pass, regression or inconclusive.
    .PARAMETER ReferencePath
    The results folder or result to compare against.
    .PARAMETER DifferencePath
    The newer results folder or result.
    .PARAMETER TolerancePercent
    The loss that is not yet a regression. The default is 5.
    .PARAMETER Gate
    The figures whose loss is a regression. The default is iops. p9999 is the 99.99th percentile of latency.
    .PARAMETER HtmlPath
    A file in which to save the comparison as one self-contained page.
    .PARAMETER CsvPath
    A file in which to save every figure's change as CSV.
    .PARAMETER JUnitPath
    A file in which to save the gated figures as JUnit XML.
    .EXAMPLE
    Compare-NumaIoResult .\before .\after -TolerancePercent 3

    Compares two campaigns, and calls a significant loss of over 3% a regression.
    .EXAMPLE
    Compare-NumaIoResult .\before .\after -Gate iops, p99 -HtmlPath .\change.html -CsvPath .\change.csv -JUnitPath .\change.xml

    Also gates on p99 latency, and saves the comparison for people, a spreadsheet and a CI server.
    #>
    [CmdletBinding()]
    [OutputType('NumaIo.Comparison')]
    param(
        [Parameter(Mandatory, Position = 0)] [psobject] $ReferencePath,
        [Parameter(Mandatory, Position = 1, ValueFromPipeline)] [psobject] $DifferencePath,
        [ValidateRange(0.0, 100.0)] [double] $TolerancePercent,
        [ValidateSet(
            'iops', 'latency', 'p50', 'p90', 'p99', 'p999', 'p9999', 'p99999', 'p999999', 'max',
            'readLatency', 'readP50', 'readP90', 'readP99', 'readP999', 'readP9999', 'readP99999', 'readP999999', 'readMax',
            'writeLatency', 'writeP50', 'writeP90', 'writeP99', 'writeP999', 'writeP9999', 'writeP99999', 'writeP999999', 'writeMax',
            'kernel', 'memory', 'consistency'
        )] [string[]] $Gate,
        [ValidateNotNullOrEmpty()] [psobject] $HtmlPath,
        [ValidateNotNullOrEmpty()] [psobject] $CsvPath,
        [ValidateNotNullOrEmpty()] [psobject] $JUnitPath
    )

    process {
        Invoke-Body $PSCmdlet {
            param([hashtable] $Settings)

            $folders = @($ReferencePath, $DifferencePath | ForEach-Object { Resolve-ResultsFolder $_ -AsIs })
            if ($folders.Count -ne 2) {
                throw (New-Failure 'no-results' 'A comparison needs two results, one on each side.')
            }
            $options = @(ConvertTo-Option $Settings @{ Gate = '--gate' }; if ($Settings.ContainsKey('TolerancePercent')) { '--tolerance', "$TolerancePercent%" })
            if ($HtmlPath) { $options += '--html', (Resolve-FullPath $HtmlPath) }
            if ($CsvPath) { $options += '--csv', (Resolve-FullPath $CsvPath) }
            if ($JUnitPath) { $options += '--junit', (Resolve-FullPath $JUnitPath) }
            Add-TypeName (Invoke-Tool @('compare'; $folders; $options)) 'Comparison' @{ Points = 'PointChange' }
        }
    }
}
