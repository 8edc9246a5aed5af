@{
    RootModule           = 'NumaIo.psm1'
    ModuleVersion        = '1.0.0'
    GUID                 = 'ad8ec539-f01c-4b06-b866-1c8d8c994f31'
    Author               = 'The NumaIo authors'
    Copyright            = 'MIT licence'
    Description          = 'Measures how the NVMe drives of a server scale under each NUMA setting, and says what stops them.'
    PowerShellVersion    = '5.1'
    CompatiblePSEditions = @('Desktop', 'Core')
    FormatsToProcess     = @('NumaIo.Format.ps1xml')
    FunctionsToExport    = @(
        'Compare-NumaIoResult'
        'Export-NumaIoReport'
        'Get-NumaIoBios'
        'Get-NumaIoDrive'
        'Get-NumaIoPlan'
        'Get-NumaIoProfile'
        'Get-NumaIoResult'
        'Get-NumaIoTopology'
        'Get-NumaIoTrace'
        'Import-NumaIoResult'
        'Invoke-NumaIoCampaign'
        'Invoke-NumaIoInvestigation'
        'Invoke-NumaIoTuning'
        'Measure-NumaIoMemory'
        'New-NumaIoCampaign'
        'Set-NumaIoBios'
        'Stop-NumaIoCampaign'
        'Test-NumaIoHost'
    )
    CmdletsToExport      = @()
    VariablesToExport    = @()
    AliasesToExport      = @()
    PrivateData          = @{ PSData = @{ Tags = @('NVMe', 'NUMA', 'DiskSpd', 'fio', 'Benchmark', 'Windows', 'Linux') } }
}
