# Export-Csv writes what each property's ToString() gives, which for a bare array is the name of its type.
# Inside a PSObject the array is still an array, and PowerShell calls the ToString() that is registered here.

function Register-CellText {
    foreach ($type in 'NumaIo.List', 'NumaIo.Record') {
        Update-TypeData -TypeName $type -MemberType ScriptMethod -MemberName ToString -Value { ConvertTo-CellText $this } -Force -WhatIf:$false -Confirm:$false
    }
}

# One loop and no calls, since a plan can hold tens of thousands of objects.
function Add-CellText {
    param([psobject] $Root)

    $pending = [Collections.Generic.Stack[object]]::new()
    $pending.Push($Root)
    while ($pending.Count -gt 0) {
        $record = $pending.Pop()
        foreach ($property in $record.PSObject.Properties) {
            $value = $property.Value
            if ($value -is [array]) {
                # A copy, because every empty list is one shared array.
                $list = [psobject]::new($value.Clone())
                # Windows PowerShell gives System.Array a Count alias, for which ConvertTo-Json would write { value, Count }.
                $null = $list.PSObject.TypeNames.Remove('System.Array')
                $list.PSObject.TypeNames.Add('NumaIo.List')
                $record.($property.Name) = $list
                if ($value.Length -gt 0 -and $value[0] -is [Management.Automation.PSCustomObject]) {
                    foreach ($item in $value) { $pending.Push($item) }
                }
            }
            elseif ($value -is [Management.Automation.PSCustomObject]) {
                $value.PSObject.TypeNames.Add('NumaIo.Record')
                $pending.Push($value)
            }
        }
    }
}

function ConvertTo-CellText {
    param([object] $Value)

    if ($Value -is [array]) {
        return @(foreach ($item in $Value) { ConvertTo-ItemText $item }) -join '; '
    }
    if ($Value -isnot [Management.Automation.PSCustomObject]) {
        return [string] $Value
    }
    $pairs = foreach ($property in $Value.PSObject.Properties) {
        $text = ConvertTo-CellText $property.Value
        if ($property.Value -is [array]) { "$($property.Name)=($text)" } else { "$($property.Name)=$text" }
    }
    "@{$($pairs -join '; ')}"
}

# A point, finding, drive or CPU in a list is named. In full, one result would overflow a spreadsheet's cell.
function ConvertTo-ItemText {
    param([object] $Item)

    if ($Item -is [array]) {
        return @(foreach ($word in $Item) { ConvertTo-CellText $word }) -join ' '
    }
    if ($Item -is [Management.Automation.PSCustomObject]) {
        if ("$($Item.PSObject.Properties.Name)" -eq 'Group Index') {
            return "$($Item.Group):$($Item.Index)"
        }
        foreach ($name in 'Id', 'Serial', 'Path') {
            $identity = Get-Value $Item $name
            if ($identity -is [string]) {
                return $identity
            }
        }
    }
    ConvertTo-CellText $Item
}
