package dev.sepia.api.console;

import dev.sepia.api.page.Pages;
import dev.sepia.api.security.BrowserSessions;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Principals;
import dev.sepia.core.access.Workspaces;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.launcher.Apps;
import dev.sepia.core.launcher.Launcher;
import dev.sepia.core.storage.PageRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.ModelAndView;

/** The replies of the console's controllers. A {@code path} here is one within the Workspace, such as {@code /capsules}. */
@Component
public class Console {
    private static final String NOTICE = "notice";
    private static final String PROBLEM = "problem";
    private static final PageRequest SIDEBAR = new PageRequest(20, null);

    private final Pages pages;
    private final BrowserSessions sessions;
    private final Principals principals;
    private final Workspaces workspaces;
    private final Apps apps;

    Console(Pages pages, BrowserSessions sessions, Principals principals, Workspaces workspaces, Apps apps) {
        this.pages = pages;
        this.sessions = sessions;
        this.principals = principals;
        this.workspaces = workspaces;
        this.apps = apps;
    }

    /** A whole page, whose template also gets the parameter {@code frame}. */
    public ModelAndView show(Seat seat, String template, Map<String, ?> parameters) {
        String problem = sessions.take(seat.request(), PROBLEM).orElse(null);
        return pages.show(template, framed(seat, problem, parameters));
    }

    /** A form again, under the reason why it was refused. */
    public ModelAndView showAgain(Seat seat, SepiaException refusal, String template, Map<String, ?> parameters) {
        return pages.showAgain(seat.request(), refusal, template, framed(seat, refusal.getMessage(), parameters));
    }

    /** Leads to a page, which says once what was achieved. */
    public ModelAndView done(Seat seat, String path, String notice) {
        sessions.keep(seat.request(), NOTICE, notice);
        return Pages.seeOther(seat.url(path));
    }

    /** Leads to a page, which says once why a button was refused. */
    public ModelAndView refused(Seat seat, String path, SepiaException refusal) {
        sessions.keep(seat.request(), PROBLEM, refusal.getMessage());
        return Pages.seeOther(seat.url(path));
    }

    /** For a button: does the work, and leads to the page either way. */
    public ModelAndView attempt(Seat seat, String path, String notice, Runnable work) {
        try {
            work.run();
            return done(seat, path, notice);
        } catch (SepiaException refusal) {
            return refused(seat, path, refusal);
        }
    }

    /** For a button that starts something: the work answers with the path to go on to, and a refusal leads back. */
    public ModelAndView goOn(Seat seat, String back, Supplier<String> work) {
        try {
            return Pages.seeOther(seat.url(work.get()));
        } catch (SepiaException refusal) {
            return refused(seat, back, refusal);
        }
    }

    private Map<String, ?> framed(Seat seat, @Nullable String problem, Map<String, ?> parameters) {
        Caller caller = seat.caller();
        var frame = new Frame(
                seat,
                principals.get(caller, caller.principalId()).name(),
                workspaces.all(caller),
                apps.launchers(caller, seat.workspaceId(), true, SIDEBAR).items().stream()
                        .map(Launcher::sidebar)
                        .filter(Objects::nonNull)
                        .toList(),
                sessions.take(seat.request(), NOTICE).orElse(null),
                problem);
        var all = new HashMap<String, Object>(parameters);
        all.put("frame", frame);
        return all;
    }
}
