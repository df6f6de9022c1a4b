package dev.sepia.core.launcher;

import dev.sepia.core.declaration.PublicUrl;
import dev.sepia.core.interfaces.AuthorisedInterface;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * How an app presents itself. A field that breaks its rule is ignored, so a bad icon never hides an app.
 *
 * @param icon a glyph or an HTTPS URL, or a URL on the app's own origin
 */
public record Appearance(
        String title,
        @Nullable String description,
        @Nullable String category,
        @Nullable String icon,
        @Nullable Double sortOrder) {

    static final int LONGEST_TITLE = 256;

    private static final int LONGEST_DESCRIPTION = 1024;
    private static final int LONGEST_CATEGORY = 64;
    private static final int LONGEST_URL = 2048;
    private static final Pattern GLYPH = Pattern.compile("[^/.:]{1,16}");

    static Appearance of(AuthorisedInterface app, String url) {
        JsonNode display = app.document().path("display");

        return new Appearance(
                title(app.document(), app.name()),
                text(display.path("description"), LONGEST_DESCRIPTION).orElse(null),
                text(display.path("category"), LONGEST_CATEGORY).orElse(null),
                icon(display.path("icon"), url).orElse(null),
                sortOrder(app.document()));
    }

    static String title(JsonNode document, String name) {
        return text(document.at("/display/title"), LONGEST_TITLE).orElse(name);
    }

    static @Nullable Double sortOrder(JsonNode document) {
        return Optional.of(document.at("/display/sortOrder"))
                .filter(JsonNode::isNumber)
                .map(number -> number.numberValue().doubleValue())
                .filter(Double::isFinite)
                .orElse(null);
    }

    static Optional<String> text(JsonNode value, int longest) {
        return Optional.of(value.stringValue("").strip()).filter(text -> !text.isEmpty() && text.length() <= longest);
    }

    static Optional<String> icon(JsonNode value, String appUrl) {
        return text(value, LONGEST_URL)
                .flatMap(icon -> GLYPH.matcher(icon).matches()
                        ? Optional.of(icon)
                        : onOrigin(value, appUrl)
                                .or(() -> Optional.of(icon)
                                        .filter(url ->
                                                url.regionMatches(true, 0, "https://", 0, 8) && PublicUrl.isValid(url)))
                                .filter(url -> !url.contains("#")));
    }

    /** A path is joined to the origin as text, so that no spelling of it can name another host. */
    static Optional<String> onOrigin(JsonNode path, String appUrl) {
        URI app = URI.create(appUrl);
        return text(path, LONGEST_URL)
                .filter(text -> text.startsWith("/") && !text.startsWith("//"))
                .map(text -> app.getScheme() + "://" + app.getRawAuthority() + text)
                .filter(PublicUrl::isValid);
    }
}
