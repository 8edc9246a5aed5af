function Get-NumaIoResult {
    <#
    .SYNOPSIS
    Gets the state, figures, findings and verdicts of a campaign, finished or not.
    .PARAMETER Path
    Results folders or results. The folder of a campaign on many servers gives one result for each. Wildcards are not expanded.
    .PARAMETER Spec
    Drive specs to judge by in place of those in the folder, which is not changed: files or built-in names.
    .EXAMPLE
    (Get-NumaIoResult .\before).Points | Sort-Object Iops -Descending

    Lists the points, fastest first.
    .EXAMPLE
    (Get-NumaIoResult .\before).Points[-1].Drives | Sort-Object { $_.LatencyMs.Read.P9999 } -Descending

    Lists the drives of the last point, longest p99.99 of reads first.
    #>
    [CmdletBinding()]
    [OutputType('NumaIo.Result')]
    param(
        [Parameter(Mandatory, Position = 0, ValueFromPipeline)] [Alias('LiteralPath')] [psobject[]] $Path,
        [ValidateNotNullOrEmpty()] [psobject[]] $Spec
    )

    process {
        foreach ($folder in @(Invoke-Body $PSCmdlet { $Path | ForEach-Object { Resolve-ResultsFolder $_ } })) {
            Invoke-Body $PSCmdlet { ConvertTo-Result (Invoke-Tool @('results', $folder; ConvertTo-SpecOption $Spec)) }
        }
    }
}
