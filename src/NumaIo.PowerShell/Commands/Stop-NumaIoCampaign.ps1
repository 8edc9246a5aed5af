function Stop-NumaIoCampaign {
    <#
    .SYNOPSIS
    Stops a campaign that runs detached or in another window. Finished runs are kept, and Invoke-NumaIoCampaign resumes it.
    .PARAMETER Path
    The results folder or a result. For other servers, the OutputPath that started them.
    .PARAMETER Abandon
    Also gives the campaign up: undoes its BIOS changes, and removes its start-up task, stored credential and scratch files. It asks for confirmation.
    .PARAMETER Session
    Servers, as WinRM or SSH sessions. A session that breaks is opened again with the same settings.
    .PARAMETER ComputerName
    Servers to reach over WinRM.
    .PARAMETER Credential
    The account for WinRM.
    .PARAMETER UseSSL
    Uses WinRM over HTTPS.
    .PARAMETER HostName
    Servers to reach over SSH, which needs PowerShell 7 and a key.
    .PARAMETER UserName
    The account for SSH.
    .PARAMETER KeyFilePath
    The private key for SSH.
    .PARAMETER Port
    The port of WinRM or SSH.
    .PARAMETER RemotePath
    The RemotePath that the campaign was started with.
    .PARAMETER Bmc
    With Abandon, the address of the BMC, where the campaign has stored none.
    .PARAMETER BmcCredential
    The account on that BMC. The password never appears on a command line.
    .PARAMETER BmcThumbprint
    The SHA-256 thumbprint of a self-signed certificate.
    .EXAMPLE
    Invoke-NumaIoCampaign quick -OutputPath .\background -Detach | Stop-NumaIoCampaign

    Starts a campaign in the background, and stops it.
    #>
    [CmdletBinding(SupportsShouldProcess, ConfirmImpact = 'High', DefaultParameterSetName = 'Local')]
    [OutputType('NumaIo.Stop')]
    param(
        [Parameter(Mandatory, Position = 0, ValueFromPipeline)] [Alias('LiteralPath', 'OutputPath')] [psobject] $Path,
        [switch] $Abandon,
        [Parameter(Mandatory, ParameterSetName = 'Session')] [Management.Automation.Runspaces.PSSession[]] $Session,
        [Parameter(Mandatory, ParameterSetName = 'WinRM')] [string[]] $ComputerName,
        [Parameter(ParameterSetName = 'WinRM')] [pscredential] [Management.Automation.Credential()] $Credential,
        [Parameter(ParameterSetName = 'WinRM')] [switch] $UseSSL,
        [Parameter(Mandatory, ParameterSetName = 'SSH')] [string[]] $HostName,
        [Parameter(ParameterSetName = 'SSH')] [string] $UserName,
        [Parameter(ParameterSetName = 'SSH')] [string] $KeyFilePath,
        [Parameter(ParameterSetName = 'WinRM')] [Parameter(ParameterSetName = 'SSH')] [ValidateRange(1, 65535)] [int] $Port,
        [ValidateNotNullOrEmpty()] [string] $RemotePath,
        [Parameter(ParameterSetName = 'Local')] [ValidateNotNullOrEmpty()] [string] $Bmc,
        [Parameter(ParameterSetName = 'Local')] [ValidateNotNull()] [pscredential] [Management.Automation.Credential()] $BmcCredential,
        [Parameter(ParameterSetName = 'Local')] [ValidateNotNullOrEmpty()] [string] $BmcThumbprint
    )

    process {
        Invoke-Body $PSCmdlet {
            param([hashtable] $Settings)

            $action = if ($Abandon) { 'Abandon the campaign and undo its BIOS changes' } else { 'Stop the campaign' }
            if ($PSCmdlet.ParameterSetName -ne 'Local') {
                return Stop-FleetCampaign $PSCmdlet $Settings (Resolve-FullPath $Path) $action
            }
            # Stopping a copy would say that nothing was running, while the servers go on.
            if ((Get-Value $Path 'ComputerName') -or (Test-FleetFolder (Resolve-ResultsFolder $Path -AsIs))) {
                throw (New-Failure 'bad-arguments' 'That campaign runs on other servers. Give its OutputPath, and name them with -Session, -ComputerName or -HostName.' $Path)
            }
            $folder = Resolve-ResultsFolder $Path
            if (Confirm-Action $PSCmdlet $folder $action -Harmless:(-not $Abandon)) {
                Add-TypeName (Invoke-Tool @('stop', $folder; if ($Abandon) { '--abandon' }; ConvertTo-Option $Settings) -Environment (Get-BmcEnvironment $Settings)) 'Stop'
            }
        }
    }
}
