package dev.sepia.core.policy;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelException;
import dev.cel.common.CelOptions;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelRuntime;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** True-or-false CEL expressions over a fixed set of variables, compiled once each. */
public final class Expressions {
    private static final int LONGEST_EXPRESSION = 4096;
    private static final int MOST_ITERATIONS = 1_000_000;

    private final Supplier<Cel> cel;
    private final LoadingCache<String, CelRuntime.Program> programs =
            CacheBuilder.newBuilder().maximumSize(2000).build(CacheLoader.from(this::compile));

    public Expressions(String... variables) {
        // CEL loads many classes, which a Workspace without rules should not pay for.
        cel = Suppliers.memoize(() -> environment(variables));
    }

    /** Refuses an expression that does not compile, with CEL's own account of where. */
    public void check(String expression) {
        var _ = program(expression);
    }

    /** The same, for the condition of a rule that has a name. */
    public void check(String rule, String expression) {
        try {
            check(expression);
        } catch (SepiaException invalid) {
            throw invalid.code()
                    .exception(invalid.reason(), "The rule " + rule + " is not valid: " + invalid.getMessage());
        }
    }

    /** Throws {@code rule_failed} if it cannot be evaluated, such as on a key that is absent. */
    public boolean holds(String expression, Map<String, ?> variables) {
        try {
            if (program(expression).eval(variables) instanceof Boolean result) {
                return result;
            }
            throw ErrorCode.FAILED_PRECONDITION.exception("rule_failed", "Its value is neither true nor false.");
        } catch (CelException failure) {
            throw ErrorCode.FAILED_PRECONDITION.exception("rule_failed", String.valueOf(failure.getMessage()));
        }
    }

    /** JSON as CEL takes it. */
    public static Object valueOf(JsonNode json) {
        return switch (json.getNodeType()) {
            case OBJECT ->
                json.propertyStream()
                        .collect(Collectors.toMap(Map.Entry::getKey, member -> valueOf(member.getValue())));
            case ARRAY -> json.valueStream().map(Expressions::valueOf).toList();
            case BOOLEAN -> json.booleanValue();
            case NUMBER ->
                json.isIntegralNumber() && json.canConvertToLong()
                        ? (Object) json.longValue()
                        : (Object) json.numberValue().doubleValue();
            case NULL, MISSING -> NullValue.NULL_VALUE;
            case STRING, BINARY, POJO -> json.asString();
        };
    }

    private CelRuntime.Program program(String expression) {
        try {
            return programs.getUnchecked(expression);
        } catch (UncheckedExecutionException failure) {
            throw failure.getCause() instanceof SepiaException invalid ? invalid : failure;
        }
    }

    private CelRuntime.Program compile(String expression) {
        try {
            return cel.get().createProgram(cel.get().compile(expression).getAst());
        } catch (CelException failure) {
            throw ErrorCode.INVALID_ARGUMENT.exception("invalid_rule", String.valueOf(failure.getMessage()));
        }
    }

    private static Cel environment(String... variables) {
        CelBuilder builder = CelFactory.standardCelBuilder()
                .setOptions(CelOptions.current()
                        .maxExpressionCodePointSize(LONGEST_EXPRESSION)
                        .comprehensionMaxIterations(MOST_ITERATIONS)
                        .enableHeterogeneousNumericComparisons(true)
                        .build())
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addCompilerLibraries(CelExtensions.strings())
                .addRuntimeLibraries(CelExtensions.strings())
                .setResultType(SimpleType.BOOL);
        for (String variable : variables) {
            builder.addVar(variable, SimpleType.DYN);
        }
        return builder.build();
    }
}
