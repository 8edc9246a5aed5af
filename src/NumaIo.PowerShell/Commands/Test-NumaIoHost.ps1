function Test-NumaIoHost {
    <#
    .SYNOPSIS
    Checks that this server is fit to measure on, and gives the remedy for each check that is not met.
    .DESCRIPTION
    A check that fails is not an error: test its Status, or use -Quiet.
    .PARAMETER EnginePath
    The DiskSpd or fio to check.
    .PARAMETER BundlePath
    A zip file in which to save what the operating system answered, for a bug report.
    .PARAMETER SelfTest
    Also tries NumaIo's calls to the operating system against a second source each, in under two minutes. It writes to no drive under test.
    On Windows it registers a task that cannot run, and removes it. A check that could not be tried has the status unknown.
    .PARAMETER Quiet
    Returns only $true or $false: whether no check failed. A warning is not a failure.
    .EXAMPLE
    Test-NumaIoHost | Where-Object Status -ne pass | Format-List

    Shows what needs attention, with the remedies.
    .EXAMPLE
    Test-NumaIoHost -SelfTest -BundlePath server.zip | Where-Object Id -like 'self-test-*'

    Shows whether NumaIo can be trusted on a new server, and saves the answers for a bug report.
    #>
    [CmdletBinding()]
    [OutputType('NumaIo.Check', [bool])]
    param(
        [ValidateNotNullOrEmpty()] [psobject] $EnginePath,
        [ValidateNotNullOrEmpty()] [psobject] $BundlePath,
        [switch] $SelfTest,
        [switch] $Quiet
    )

    Invoke-Body $PSCmdlet {
        param([hashtable] $Settings)

        $answer = Invoke-Tool @('doctor'; ConvertTo-Option (Resolve-LocalSetting $Settings); if ($BundlePath) { '--bundle', (Resolve-FullPath $BundlePath) })
        if ($Quiet) {
            return -not ($answer.Checks | Where-Object Status -eq 'fail')
        }
        Add-TypeName $answer.Checks 'Check'
    }
}
