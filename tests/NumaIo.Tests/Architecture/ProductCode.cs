using Mono.Cecil;

namespace NumaIo.Tests;

/// <summary>The product's built assemblies, and what each type in them uses.</summary>
internal static class ProductCode
{
    public static IReadOnlyList<(string Project, TypeDefinition Type)> Types { get; } =
    [
        .. from file in Directory
            .GetDirectories(Repository.At("src"))
            .SelectMany(folder => Directory.GetFiles(folder, "*.csproj"))
        let project = Path.GetFileNameWithoutExtension(file)["NumaIo.".Length..]
        let assembly = project == "Cli" ? "numaio.dll" : $"NumaIo.{project}.dll"
        from type in ModuleDefinition.ReadModule(Path.Combine(AppContext.BaseDirectory, assembly)).GetTypes()
        select (project, type),
    ];

    /// <summary>A nested type, such as a lambda's, has no namespace of its own.</summary>
    public static TypeReference Outermost(this TypeReference type) => type.DeclaringType?.Outermost() ?? type;

    public static IEnumerable<MemberReference> MembersUsed(this TypeDefinition type) =>
        type
            .Methods.Where(method => method.HasBody)
            .SelectMany(method => method.Body.Instructions)
            .Select(instruction => instruction.Operand)
            .OfType<MemberReference>();

    public static IEnumerable<TypeReference> TypesUsed(this TypeDefinition type)
    {
        MemberReference?[] parts =
        [
            type.BaseType,
            .. type.Interfaces.Select(one => one.InterfaceType),
            .. type.Fields,
            .. type.Methods,
            .. type.MembersUsed(),
        ];
        return parts.SelectMany(TypesIn);
    }

    private static IEnumerable<TypeReference> TypesIn(MemberReference? member) =>
        member switch
        {
            null or GenericParameter => [],
            GenericInstanceType generic => generic.GenericArguments.Append(generic.ElementType).SelectMany(TypesIn),
            TypeSpecification wrapper => TypesIn(wrapper.ElementType),
            TypeReference type => [type.Outermost()],
            GenericInstanceMethod generic => generic
                .GenericArguments.SelectMany(TypesIn)
                .Concat(TypesIn(generic.ElementMethod)),
            MethodReference method => method
                .Parameters.Select(parameter => parameter.ParameterType)
                .Concat([method.ReturnType, method.DeclaringType])
                .SelectMany(TypesIn),
            FieldReference field => TypesIn(field.FieldType).Concat(TypesIn(field.DeclaringType)),
            _ => [],
        };
}
