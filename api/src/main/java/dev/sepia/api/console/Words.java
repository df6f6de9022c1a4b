package dev.sepia.api.console;

import dev.sepia.core.json.WireEnum;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** How pages spell counts, times and codes. */
public final class Words {
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern(
                    "d MMM yyyy, HH:mm:ss 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private static final Pattern INVISIBLE =
            Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Co}\\p{Cn}\\p{Cs}\\x{FE00}-\\x{FE0F}\\x{E0100}-\\x{E01EF}&&[^\\t\\n]]");

    private Words() {}

    /** Spells out the characters that would hide or reorder what someone reviews. */
    public static String visible(String text) {
        return INVISIBLE
                .matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
    }

    public static String shortCommit(String commit) {
        return commit.substring(0, 7);
    }

    /** As a module names it. */
    public static String provider(String address) {
        return address.replaceFirst("^registry\\.opentofu\\.org/", "");
    }

    public static String count(long count, String noun) {
        return String.format(Locale.ENGLISH, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** {@code WAITING_APPROVAL} becomes "Waiting approval". */
    public static String label(WireEnum value) {
        return label(value.wireName());
    }

    public static String label(String code) {
        return code.substring(0, 1).toUpperCase(Locale.ROOT) + code.substring(1).replace('_', ' ');
    }

    public static String exact(Instant moment) {
        return MOMENT.format(moment);
    }

    /** "3 hours ago", "in 6 days", or the date once it is a month away. */
    public static String relative(Instant moment) {
        Duration away = Duration.between(Instant.now(), moment);
        long minutes = away.abs().plusSeconds(5).toMinutes();
        if (minutes < 1) {
            return away.isNegative() ? "just now" : "in a moment";
        }
        long hours = minutes / 60;
        if (hours >= 30 * 24) {
            return DAY.format(moment);
        }
        String span =
                hours < 1 ? count(minutes, "minute") : hours < 48 ? count(hours, "hour") : count(hours / 24, "day");
        return away.isNegative() ? span + " ago" : "in " + span;
    }

    public static String duration(Duration taken) {
        if (taken.toSeconds() < 1) {
            return taken.toMillis() + " ms";
        }
        return taken.toMinutes() < 1
                ? taken.toSeconds() + " s"
                : taken.toMinutes() + " min " + taken.toSecondsPart() + " s";
    }
}
