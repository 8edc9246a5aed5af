function Set-NumaIoBios {
    <#
    .SYNOPSIS
    Stages a NUMA profile in a server's BIOS, through its BMC. It takes effect at the next restart.
    .DESCRIPTION
    It asks the BMC what would change, and names each setting when it asks for confirmation and under -WhatIf.
    .PARAMETER NumaProfile
    A built-in NUMA profile such as nps4, or a file with your own.
    .PARAMETER Bmc
    The address of the BMC, such as https://idrac-01.
    .PARAMETER BmcCredential
    The account on the BMC. The password never appears on a command line. The default is NUMAIO_BMC_USER and NUMAIO_BMC_PASSWORD.
    .PARAMETER BmcThumbprint
    The SHA-256 thumbprint of a self-signed certificate. The error that refuses one gives it.
    .PARAMETER Smt
    Also turns SMT on or off.
    .PARAMETER Reboot
    Restarts this computer when the change is staged, so run it on the server that the BMC belongs to.
    .EXAMPLE
    Set-NumaIoBios nps4 -Bmc $bmc -BmcCredential $credential -BmcThumbprint $thumbprint -WhatIf

    Shows what NPS4 would change. $bmc is an address such as https://idrac-01, and $credential comes from Get-Credential.
    #>
    [CmdletBinding(SupportsShouldProcess, ConfirmImpact = 'High')]
    [OutputType('NumaIo.BiosChange')]
    param(
        [Parameter(Mandatory, Position = 0)] [Alias('NumaProfiles')] [psobject] $NumaProfile,
        [Parameter(Mandatory, Position = 1, ValueFromPipeline)] [string] $Bmc,
        [Alias('Credential')] [ValidateNotNull()] [pscredential] [Management.Automation.Credential()] $BmcCredential,
        [ValidateNotNullOrEmpty()] [string] $BmcThumbprint,
        [ValidateSet('on', 'off')] [string] $Smt,
        [switch] $Reboot
    )

    process {
        Invoke-Body $PSCmdlet {
            param([hashtable] $Settings)

            $options = ConvertTo-Option $Settings @{ Bmc = '--bmc'; BmcThumbprint = '--bmc-thumbprint' }
            $arguments = @('bios', 'set', (Resolve-FileOrName $NumaProfile); $options; if ($Smt) { '--smt', $Smt.ToLowerInvariant() })
            $environment = Get-BmcEnvironment $Settings
            $preview = Invoke-Tool ($arguments + '--dry-run') -Environment $environment
            $changes = @($preview.Changes | ForEach-Object { "$($_.Name) from $($_.From) to $($_.To)" }) -join ', '
            $action = "Set $($preview.Profile): $(if ($changes) { $changes } else { 'no setting changes' })$(if ($Reboot) { ", and RESTART $([Environment]::MachineName)" })"
            if (Confirm-Action $PSCmdlet $Bmc $action) {
                Add-TypeName (Invoke-Tool @($arguments; if ($Reboot) { '--reboot' }) -Environment $environment) 'BiosChange'
            }
        }
    }
}
