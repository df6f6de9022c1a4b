package dev.sepia.api.console;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Workspace;
import dev.sepia.core.launcher.Launcher;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/**
 * What every whole page of the console is given, as its parameter {@code frame}.
 *
 * @param notice what the form before this page achieved
 * @param problem why it was refused
 */
public record Frame(
        Seat seat,
        String person,
        List<Workspace> workspaces,
        List<Launcher.Sidebar> sidebar,
        @Nullable String notice,
        @Nullable String problem) {

    public String url(String path) {
        return seat.url(path);
    }

    public boolean may(Action action) {
        return seat.may(action);
    }

    public CsrfToken csrf() {
        return (CsrfToken) seat.request().getAttribute(CsrfToken.class.getName());
    }

    /** What the request has for a field, so that a filter or a refused form keeps what was typed. */
    public String typed(String field) {
        return typed(field, "");
    }

    public String typed(String field, String otherwise) {
        return requireNonNullElse(seat.request().getParameter(field), otherwise);
    }

    /** Whether the request has this value among those of a field. */
    public boolean ticked(String field, String value) {
        String[] values = seat.request().getParameterValues(field);
        return values != null && List.of(values).contains(value);
    }

    /** This page's query with another cursor, or with none. */
    public String at(@Nullable String cursor) {
        var query = ServletUriComponentsBuilder.fromRequest(seat.request()).replaceQueryParam("cursor");
        if (cursor != null) {
            query.queryParam("cursor", cursor);
        }
        return "?" + requireNonNullElse(query.build().getQuery(), "");
    }
}
