package dev.sepia.core.installconfig;

import dev.sepia.core.json.Fields;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a Capsule appears in lists.
 *
 * @param icon a glyph, or the https URL of an image
 */
public record Display(
        @Nullable String name,
        @Nullable String icon,
        @Nullable String category) {
    private static final Pattern ICON = Pattern.compile("[^/.:]{1,16}|https://[^\\s@?#/]+/[^\\s?#]*");

    public static final Display NONE = new Display(null, null, null);

    public Display {
        name = name == null ? null : Fields.text("display.name", name, 256);
        icon = icon == null ? null : Fields.text("display.icon", icon, 2048);
        category = category == null ? null : Fields.text("display.category", category, 64);
        if (icon != null && !ICON.matcher(icon).matches()) {
            throw Fields.invalid(
                    "display.icon", "must be a glyph, or an https URL with no user name, query or fragment");
        }
    }
}
