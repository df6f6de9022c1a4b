package dev.sepia.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.Cookie;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.Team;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.assertj.core.api.Assertions;

/**
 * One person's tab in Chromium, on one Workspace. Closing it fails the story if a page broke the content policy, a
 * script failed, or {@link #MARKUP} became an element. With {@code -Dsepia.screenshots=DIR}, {@link #look} saves pictures.
 */
public final class Tab implements AutoCloseable {
    /** Text for any field that a stranger may fill. */
    public static final String MARKUP = "\"'><img data-injected src=x onerror=alert(1)>";

    private static final String SCREENSHOTS = System.getProperty("sepia.screenshots");
    private static final int WIDE = 1280;
    private static final int NARROW = 390;
    private static final int HEIGHT = 800;
    private static final String WATCH = """
            addEventListener('securitypolicyviolation', e => console.error('FAULT', e.violatedDirective, e.blockedURI));
            new MutationObserver(() => document.querySelector('[data-injected]') && console.error('FAULT: markup'))
                .observe(document, {childList: true, subtree: true});
            """;

    private final BrowserContext context;
    private final Page page;
    private final String home;
    private final List<String> faults = new ArrayList<>();

    /** Not signed in. */
    public Tab(Team team) {
        home = team.page("");
        context = Chromium.shared()
                .newContext(new NewContextOptions()
                        .setBaseURL(team.api().url().toString())
                        .setIgnoreHTTPSErrors(true)
                        .setViewportSize(WIDE, HEIGHT));
        context.setDefaultTimeout(Chromium.PATIENCE_MILLIS);
        context.addInitScript(WATCH);
        page = context.newPage();
        page.onDialog(Dialog::accept);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().startsWith("FAULT")) {
                faults.add(message.text() + " on " + page.url());
            }
        });
    }

    /** The member must be one of the story's own, from {@link Team#join}: it is given an account. */
    public static Tab signedInAs(Team member) {
        var tab = new Tab(member);
        Splitter.on("; ")
                .withKeyValueSeparator(Splitter.on('=').limit(2))
                .split(Browser.signedInAs(member).cookie())
                .forEach((name, value) -> tab.context.addCookies(List.of(
                        new Cookie(name, value).setUrl(member.api().url().toString()))));
        return tab;
    }

    /** False where the stories of the console are skipped. */
    public static boolean isAvailable() {
        return !Chromium.isSwitchedOff();
    }

    public Page page() {
        return page;
    }

    /** The address of a page of the Workspace, from a path such as {@code /capsules}. */
    public String url(String path) {
        return home + path;
    }

    @CanIgnoreReturnValue
    public Tab open(String path) {
        page.navigate(url(path));
        return this;
    }

    public Locator main() {
        return page.locator("main");
    }

    public Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    @CanIgnoreReturnValue
    public Tab press(String button) {
        button(button).click();
        return this;
    }

    /** Follows the first link whose name holds this text. */
    @CanIgnoreReturnValue
    public Tab follow(String link) {
        page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(link))
                .first()
                .click();
        return this;
    }

    @CanIgnoreReturnValue
    public Tab fill(String label, String value) {
        page.getByLabel(label).fill(value);
        return this;
    }

    /** Waits until the page's content has each text. */
    @CanIgnoreReturnValue
    public Tab shows(String... texts) {
        for (String text : texts) {
            assertThat(main()).containsText(text);
        }
        return this;
    }

    /** Checks that the page fits a phone, and saves it wide and narrow, light and dark, if pictures are wanted. */
    @CanIgnoreReturnValue
    public Tab look(String name) {
        page.waitForLoadState();
        page.setViewportSize(NARROW, HEIGHT);
        save(name + "-narrow");
        Assertions.assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                .as("The width of %s on a phone", name)
                .isLessThanOrEqualTo(NARROW);
        page.setViewportSize(WIDE, HEIGHT);
        save(name + "-wide");
        return this;
    }

    @Override
    public void close() {
        context.close();
        Assertions.assertThat(faults).as("Faults in the browser").isEmpty();
    }

    private void save(String name) {
        if (SCREENSHOTS != null) {
            for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
                page.evaluate("scrollTo(0, 0)");
                page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
                Path file = Path.of(SCREENSHOTS, name + "-" + scheme.name().toLowerCase(Locale.ROOT) + ".png");
                page.screenshot(new Page.ScreenshotOptions().setFullPage(true).setPath(file));
            }
        }
    }
}
