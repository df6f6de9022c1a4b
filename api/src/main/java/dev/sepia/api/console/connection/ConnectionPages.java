package dev.sepia.api.console.connection;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.core.access.Action;
import dev.sepia.core.access.Role;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.gateway.connection.Connection;
import dev.sepia.gateway.connection.ConnectionChecks;
import dev.sepia.gateway.connection.ConnectionId;
import dev.sepia.gateway.connection.ConnectionSignIns;
import dev.sepia.gateway.connection.Connections;
import dev.sepia.gateway.connection.Target;
import dev.sepia.gateway.connection.Targets;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + ConnectionPages.PATH)
class ConnectionPages {
    static final String PATH = "/connections";

    private final Connections connections;
    private final Targets targets;
    private final ConnectionChecks checks;
    private final ConnectionSignIns signIns;
    private final Console console;
    private final Pages pages;

    ConnectionPages(
            Connections connections,
            Targets targets,
            ConnectionChecks checks,
            ConnectionSignIns signIns,
            Console console,
            Pages pages) {
        this.connections = connections;
        this.targets = targets;
        this.checks = checks;
        this.signIns = signIns;
        this.console = console;
        this.pages = pages;
    }

    @GetMapping
    ModelAndView list(Seat seat, PageRequest page) {
        return console.show(
                seat,
                "console/connection/list",
                Map.of("connections", connections.list(seat.caller(), seat.workspaceId(), page)));
    }

    @GetMapping("/new")
    ModelAndView form(Seat seat) {
        seat.caller().require(Action.ADMINISTER, seat.workspaceId());
        return console.show(seat, "console/connection/add", Map.of());
    }

    @PostMapping("/new")
    ModelAndView add(Seat seat, @RequestParam String name, @RequestParam Role role, ServerForm server) {
        try {
            Target target = targets.find(seat.caller(), seat.workspaceId(), server.settings());
            return console.done(
                    seat, path(connections.add(seat.caller(), seat.workspaceId(), name, role, target)), "Added.");
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, "console/connection/add", Map.of());
        }
    }

    @GetMapping("/{id}")
    ModelAndView show(Seat seat, @PathVariable ConnectionId id) {
        return console.show(seat, "console/connection/show", Map.of("connection", here(seat, id)));
    }

    /** A fragment, because the server may be slow. */
    @GetMapping("/{id}/tools")
    ModelAndView tools(Seat seat, @PathVariable ConnectionId id) {
        return pages.show(
                "console/connection/tools", Map.of("seat", seat, "check", checks.check(seat.caller(), here(seat, id))));
    }

    @PostMapping("/{id}/server")
    ModelAndView update(Seat seat, @PathVariable ConnectionId id, ServerForm server) {
        Connection connection = here(seat, id);
        try {
            return console.done(
                    seat,
                    path(connections
                            .update(seat.caller(), id, server.settings())
                            .id()),
                    "Updated.");
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, "console/connection/show", Map.of("connection", connection));
        }
    }

    @PostMapping("/{id}/role")
    ModelAndView setRole(Seat seat, @PathVariable ConnectionId id, @RequestParam Role role) {
        return console.attempt(
                seat, path(here(seat, id).id()), "Saved.", () -> connections.setRole(seat.caller(), id, role));
    }

    @PostMapping("/{id}/sign-out")
    ModelAndView signOut(Seat seat, @PathVariable ConnectionId id) {
        return console.attempt(
                seat, path(here(seat, id).id()), "Your tokens are deleted.", () -> signIns.signOut(seat.caller(), id));
    }

    @PostMapping("/{id}/remove")
    ModelAndView remove(Seat seat, @PathVariable ConnectionId id) {
        return console.attempt(
                seat, PATH, "Removed " + here(seat, id).name() + ".", () -> connections.remove(seat.caller(), id));
    }

    private Connection here(Seat seat, ConnectionId id) {
        Connection connection = connections.get(seat.caller(), id);
        seat.requireHere(connection.workspaceId());
        return connection;
    }

    private static String path(ConnectionId id) {
        return PATH + "/" + id;
    }
}
