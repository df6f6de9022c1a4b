package dev.sepia.core.interfaces;

import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.json.Fields;
import dev.sepia.core.json.Json;
import dev.sepia.core.secret.SecretMask;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A condition that someone outside Sepia observed, such as a health check. It informs, and never affects use. */
public record ReportedCondition(
        String type,
        Condition.Truth status,
        @Nullable String reason,
        @Nullable String message,
        @Nullable Instant lastTransitionAt) {
    private static final int MAXIMUM_IN_ONE_REPORT = 16;
    private static final int MAXIMUM_TYPES = 64;
    private static final int MAXIMUM_REASON = 128;
    private static final Pattern TYPE = Pattern.compile("[A-Za-z][A-Za-z0-9]{0,63}");
    private static final List<String> RESERVED = List.of(
            Condition.READY,
            Condition.DRIFTED,
            Condition.OBSERVATION_PENDING,
            Condition.BLUEPRINT_CONFLICT,
            "UnsupportedPolicy");

    static Conditions merge(Interface target, @Nullable List<ReportedCondition> report, SecretMask known) {
        if (report == null || report.isEmpty()) {
            throw Fields.invalid("conditions", "must list at least one condition");
        }
        Fields.atMost("conditions", report, MAXIMUM_IN_ONE_REPORT);
        List<ReportedCondition> clean =
                Fields.each("conditions", report, (field, reported) -> reported.checked(field, known));
        Fields.distinct("conditions", clean, "type", reported -> reported.type.toLowerCase(Locale.ROOT));
        Conditions merged = target.status().conditions();
        for (ReportedCondition reported : clean) {
            Condition condition = Condition.now(
                    reported.type, reported.status, reported.reason, reported.message, target.generation());
            merged = reported.lastTransitionAt == null
                    ? merged.with(condition)
                    : merged.replacing(condition.since(reported.lastTransitionAt));
        }
        Fields.atMost("The Interface's list of conditions", merged.all(), MAXIMUM_TYPES);
        return merged;
    }

    private ReportedCondition checked(String field, SecretMask known) {
        if (!TYPE.matcher(Fields.required(field + ".type", type)).matches()) {
            throw Fields.invalid(field + ".type", "must be a letter and then up to 63 letters or digits");
        }
        if (RESERVED.stream().anyMatch(type::equalsIgnoreCase)) {
            throw Fields.invalid(field + ".type", "is one that only Sepia sets: " + String.join(", ", RESERVED));
        }
        return new ReportedCondition(
                type,
                Fields.required(field + ".status", status),
                checkedText(field + ".reason", reason, MAXIMUM_REASON, known),
                checkedText(field + ".message", message, Fields.MAXIMUM_TEXT, known),
                lastTransitionAt);
    }

    private static @Nullable String checkedText(String field, @Nullable String text, int maximum, SecretMask known) {
        if (text == null) {
            return null;
        }
        String clean = Fields.text(field, text.replaceAll("\\s+", " "), maximum);
        Declarations.requireNoSecrets(field, Json.MAPPER.valueToTree(clean), known);
        return clean;
    }
}
