function Get-NumaIoProfile {
    <#
    .SYNOPSIS
    Lists the built-in campaigns, drive specs, machines and NUMA profiles, or gets one as JSON to copy and edit.
    .PARAMETER Name
    The one whose JSON to get.
    .EXAMPLE
    Get-NumaIoProfile | Where-Object Kind -eq campaigns

    Lists the built-in campaigns.
    .EXAMPLE
    Get-NumaIoProfile template | Tee-Object .\my-drive.json

    Starts a drive spec of your own.
    #>
    [CmdletBinding()]
    [OutputType('NumaIo.Profile', [string])]
    param([Parameter(Position = 0, ValueFromPipelineByPropertyName)] [ValidateNotNullOrEmpty()] [string] $Name)

    process {
        Invoke-Body $PSCmdlet {
            if ($Name) {
                return Invoke-Tool 'profiles', $Name -AsText
            }
            foreach ($kind in (Invoke-Tool 'profiles' -KeepNames).PSObject.Properties) {
                $kind.Value | ForEach-Object { [pscustomobject]@{ PSTypeName = 'NumaIo.Profile'; Kind = $kind.Name; Name = $_ } }
            }
        }
    }
}
