package dev.sepia.core.launcher;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.declaration.Profile;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Owner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An app that the caller may open.
 *
 * @param sidebar present if the app asks for a place there
 */
public record Launcher(
        InterfaceId interfaceId,
        String name,
        Owner ownerRef,
        String url,
        Appearance display,
        @Nullable Sidebar sidebar) {
    public record Sidebar(String label, String icon, String url) {}

    static Launcher of(AuthorisedInterface app) {
        String url = Profile.UI_SURFACE.urlIn(app.resolvedInputs());
        Appearance display = Appearance.of(app, url);

        return new Launcher(
                app.id(),
                app.name(),
                app.owner(),
                url,
                display,
                hasSidebar(app.document()) ? sidebar(app.document().path("sidebar"), display, url) : null);
    }

    static boolean hasSidebar(JsonNode document) {
        return document.path("sidebar").isObject();
    }

    private static Sidebar sidebar(JsonNode declared, Appearance display, String url) {
        return new Sidebar(
                Appearance.text(declared.path("label"), Appearance.LONGEST_TITLE)
                        .orElse(display.title()),
                Appearance.icon(declared.path("icon"), url).orElse(requireNonNullElse(display.icon(), "app")),
                Appearance.onOrigin(declared.path("path"), url).orElse(url));
    }
}
