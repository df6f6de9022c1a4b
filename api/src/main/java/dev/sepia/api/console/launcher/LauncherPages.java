package dev.sepia.api.console.launcher;

import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.api.page.Pages;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Workspaces;
import dev.sepia.core.launcher.Apps;
import dev.sepia.core.launcher.FileQuery;
import dev.sepia.core.storage.PageRequest;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@PageController
class LauncherPages {
    private final Apps apps;
    private final Workspaces workspaces;
    private final Console console;

    LauncherPages(Apps apps, Workspaces workspaces, Console console) {
        this.apps = apps;
        this.workspaces = workspaces;
        this.console = console;
    }

    @GetMapping("/")
    ModelAndView start(Caller caller) {
        return Pages.seeOther(workspaces.list(caller, new PageRequest(1, null)).items().stream()
                .map(Seat::home)
                .findFirst()
                .orElse("/account"));
    }

    @GetMapping(Seat.PATH)
    ModelAndView home(Seat seat, PageRequest page) {
        return console.show(
                seat,
                "console/launcher/home",
                Map.of("launchers", apps.launchers(seat.caller(), seat.workspaceId(), false, page)));
    }

    @GetMapping(Seat.PATH + "/open")
    ModelAndView openWith(Seat seat, PageRequest page) {
        var file = new FileQuery(seat.field("mimeType"), null, seat.field("fileName"), seat.field("fileId"));
        return console.show(
                seat,
                "console/launcher/openWith",
                Map.of("file", file, "handlers", apps.fileHandlers(seat.caller(), seat.workspaceId(), file, page)));
    }
}
