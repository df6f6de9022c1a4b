package dev.sepia.api.console.settings;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.WireEnum;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One rule of a policy as its form holds it, which may not be valid yet. */
public record RuleRow(String name, String when, String result, String message) {
    public static final RuleRow BLANK = new RuleRow("", "", "", "");

    /** In the order of the numbers that the person gave them, without those left blank or marked for removal. */
    static List<RuleRow> typedIn(HttpServletRequest request) {
        Function<String, String> typed = field -> requireNonNullElse(request.getParameter(field), "")
                .replace("\r\n", "\n")
                .strip();
        return IntStream.iterate(0, row -> request.getParameter("name" + row) != null, row -> row + 1)
                .filter(row -> request.getParameter("remove" + row) == null)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> place(row, typed.apply("position" + row))))
                .map(row -> new RuleRow(
                        typed.apply("name" + row),
                        typed.apply("when" + row),
                        typed.apply("result" + row),
                        typed.apply("message" + row)))
                .filter(rule -> !(rule.name + rule.when + rule.message).isEmpty())
                .toList();
    }

    static RuleRow of(String name, String when, WireEnum result, @Nullable String message) {
        return new RuleRow(name, when, result.wireName(), requireNonNullElse(message, ""));
    }

    <E extends Enum<E> & WireEnum> E resultAs(Class<E> type) {
        return Stream.of(type.getEnumConstants())
                .filter(choice -> choice.wireName().equals(result))
                .findFirst()
                .orElseThrow(() -> ErrorCode.INVALID_ARGUMENT.exception("Choose a result for the rule " + name + "."));
    }

    @Nullable
    String messageIfAny() {
        return message.isEmpty() ? null : message;
    }

    /** A rule that is given another's number takes that place, whether it moves up or down. */
    private static double place(int row, String position) {
        int wanted = position.matches("\\d{1,6}") ? Integer.parseInt(position) - 1 : row;
        return wanted + Integer.signum(wanted - row) / 2.0;
    }
}
