function Get-NumaIoTrace {
    <#
    .SYNOPSIS
    Reads CPU traces that you recorded, and returns the samples of each kernel module.
    .DESCRIPTION
    Each of a trace's Modules has Samples (those that fell in it), InnermostSamples (it was the nearest driver on the stack) and
    StackSamples (it was anywhere on the stack). Thread, Dpc and Interrupt hold the same three for that context.
    .PARAMETER Path
    ETL files of 64-bit Windows, perf recordings, or the text of perf script.
    .PARAMETER FoldedPath
    A file to write the stacks to, for flame graph tools.
    .EXAMPLE
    (Get-NumaIoTrace .\cpu.etl -FoldedPath .\stacks.txt).Modules | Sort-Object InnermostSamples -Descending | Select-Object -First 5

    Shows the five drivers that most kernel time was spent for, and saves the stacks.
    #>
    [CmdletBinding(SupportsShouldProcess)]
    [OutputType('NumaIo.Trace')]
    param(
        [Parameter(Mandatory, Position = 0, ValueFromPipeline)] [Alias('LiteralPath')] [psobject[]] $Path,
        [ValidateNotNullOrEmpty()] [psobject] $FoldedPath
    )

    begin { $files = @() }
    process { $files += $Path }
    end {
        Invoke-Body $PSCmdlet {
            if (-not $files) {
                return
            }
            $folded = if ($FoldedPath) { Resolve-FullPath $FoldedPath }
            $options = @(if ($folded -and $PSCmdlet.ShouldProcess($folded, 'Write the folded stacks')) { '--folded', $folded })
            $read = Invoke-Tool @('trace'; $files | ForEach-Object { Resolve-FullPath $_ }; $options)
            Add-TypeName $read.Traces 'Trace' @{ Modules = 'TraceModule' }
        }
    }
}
