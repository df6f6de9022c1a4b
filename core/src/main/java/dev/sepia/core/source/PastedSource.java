package dev.sepia.core.source;

import com.google.common.base.Splitter;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A repository, ref and directory, read from what a person pasted: a clone URL, an OpenTofu module source or the address
 * of a forge's page. No ref means the default branch.
 *
 * @param pathChosen false if neither the URL nor the person named a directory
 */
public record PastedSource(GitUrl url, @Nullable GitRef ref, ModulePath path, boolean pathChosen) {
    private static final int MAX_LENGTH = 4096;
    private static final Pattern SUBDIRECTORY = Pattern.compile("((?:[^:/]+://+)?+.*?)//(.*)");
    /** GitLab's pages; Bitbucket's; GitHub's, Gitea's and Forgejo's. A path that ends in .git is a repository. */
    private static final Pattern PAGE = Pattern.compile(
            "(?!.*\\.git/?$)(?:(.+?)/-/(tree|blob|commit|tags)"
                    + "|((?:https://)?bitbucket\\.org/[^/]+/[^/]+)/(src|commits)"
                    + "|((?:(?i:https?)://)?[^/@]+/[^/]+/[^/]+)/(tree|blob|commit|releases/tag|src/(?:branch|tag|commit)))/(.+)");
    /** A name that is almost never the first half of a longer one, unlike "feature" or "release". */
    private static final Pattern WHOLE_REF =
            Pattern.compile("main|master|HEAD|v?[0-9]+\\.[0-9]+\\.[0-9]+.*|[0-9a-f]{7,64}");

    private static final Pattern PAGE_ANCHOR = Pattern.compile("#(readme(-ov-file)?|L[0-9]+(-L?[0-9]+)?)?$");
    private static final Set<String> IGNORED_PARAMETERS = Set.of("depth", "ref_type", "tab");

    /** A blank ref or path counts as absent. One that the URL contradicts is refused. */
    public static PastedSource parse(String url, @Nullable String ref, @Nullable String path) {
        if (url.length() > MAX_LENGTH) {
            throw GitUrl.invalid("is too long");
        }
        GitRef givenRef = ref == null || ref.isBlank() ? null : GitRef.parse(ref);
        ModulePath givenPath = path == null || path.isBlank() ? null : ModulePath.parse(path);

        String text =
                PAGE_ANCHOR.matcher(url.strip().replaceFirst("^git::", "")).replaceFirst("");
        if (text.contains("#")) {
            throw GitUrl.invalid("cannot have a # part: give the ref separately");
        }
        String[] addressAndQuery = text.split("\\?", 2);
        String address = addressAndQuery[0];
        if (addressAndQuery.length == 2) {
            givenRef = refIn(addressAndQuery[1], givenRef);
        }
        Matcher subdirectory = SUBDIRECTORY.matcher(address);
        if (subdirectory.matches()) {
            GitUrl repository = GitUrl.parse(subdirectory.group(1));
            if (subdirectory.group(2).contains("@") && repository.segments().isEmpty()) {
                throw GitUrl.holdsCredential();
            }
            ModulePath inUrl = ModulePath.parse(GitUrl.percentDecoded(subdirectory.group(2)));
            return new PastedSource(repository, givenRef, agreed("path", inUrl, givenPath), true);
        }
        Matcher page = PAGE.matcher(address);
        if (page.matches() && !address.startsWith("/") && !address.startsWith("file:")) {
            return fromPage(page, givenRef, givenPath);
        }
        return new PastedSource(
                GitUrl.parse(address), givenRef, givenPath == null ? ModulePath.ROOT : givenPath, givenPath != null);
    }

    private static @Nullable GitRef refIn(String query, @Nullable GitRef given) {
        GitRef ref = given;
        for (String parameter : Splitter.on('&').omitEmptyStrings().split(query)) {
            String[] nameAndValue = parameter.split("=", 2);
            if (nameAndValue[0].equals("ref") && nameAndValue.length == 2) {
                ref = agreed("ref", GitRef.parse(GitUrl.percentDecoded(nameAndValue[1])), ref);
            } else if (!IGNORED_PARAMETERS.contains(nameAndValue[0])) {
                throw GitUrl.invalid("has a parameter other than ?ref=; a token or key is stored as a Git credential");
            }
        }
        return ref;
    }

    private static PastedSource fromPage(Matcher page, @Nullable GitRef ref, @Nullable ModulePath path) {
        int forge = page.group(1) != null ? 1 : page.group(3) != null ? 3 : 5;
        GitUrl url = GitUrl.parse(page.group(forge));
        String kind = page.group(forge + 1);
        if (kind.equals("blob")) {
            throw GitUrl.invalid("is the page of a file, but a module is a directory");
        }
        List<String> names = Splitter.on('/').omitEmptyStrings().splitToList(GitUrl.percentDecoded(page.group(7)));
        if (!kind.equals("tree") && !kind.startsWith("src")) {
            GitRef inUrl = GitRef.parse(String.join("/", names));
            return new PastedSource(
                    url, agreed("ref", inUrl, ref), path == null ? ModulePath.ROOT : path, path != null);
        }
        // A ref may contain slashes, so the page does not say where it ends and the directory starts.
        for (int length = 1; length <= names.size(); length++) {
            GitRef pageRef = GitRef.parse(String.join("/", names.subList(0, length)));
            ModulePath pagePath = ModulePath.parse(String.join("/", names.subList(length, names.size())));
            boolean whole =
                    names.size() == 1 || WHOLE_REF.matcher(names.getFirst()).matches();
            if (ref == null ? whole || pagePath.equals(path) : isSameName(ref, pageRef)) {
                boolean showsRoot = pagePath.equals(ModulePath.ROOT);
                return new PastedSource(
                        url,
                        ref == null ? pageRef : ref,
                        showsRoot && path != null ? path : agreed("path", pagePath, path),
                        !showsRoot || path != null);
            }
            if (whole) {
                break;
            }
        }
        if (ref != null || path != null) {
            throw contradiction("shows " + String.join("/", names), ref != null ? "ref " + ref : "path " + path);
        }
        throw ErrorCode.INVALID_ARGUMENT.exception(
                "ambiguous_url",
                "The URL does not say how much of " + String.join("/", names)
                        + " is the ref and how much the directory. Give the ref as well.");
    }

    private static boolean isSameName(GitRef given, GitRef inUrl) {
        return given.equals(inUrl)
                || given.value().replaceFirst("^refs/(heads|tags)/", "").equals(inUrl.value());
    }

    private static <T> T agreed(String what, T inUrl, @Nullable T given) {
        if (given != null && !given.equals(inUrl)) {
            throw contradiction("names the " + what + " " + inUrl, what + " " + given);
        }
        return inUrl;
    }

    private static SepiaException contradiction(String inUrl, String given) {
        return ErrorCode.INVALID_ARGUMENT.exception(
                "conflicting_source",
                "The URL " + inUrl + ", but the " + given + " was given too. Remove one of them.");
    }
}
