package org.stepgrad.gateway.lti;

import io.netty.util.NetUtil;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.math.BigInteger;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.Config;
import org.stepgrad.http.Problem;
import org.stepgrad.json.Settings;
import org.stepgrad.spi.Refusal;

/** Where an LMS may be: on a public address behind HTTPS, or on a host that the operator has listed. */
@Singleton
public final class PlatformHosts {
    /** The setting that lists hosts, each as {@code host} or {@code host:port}. */
    public static final String SETTING = "stepgrad.lti.private-hosts";

    private static final Pattern ENTRY =
            Pattern.compile("(?:https?://)?([a-z0-9.-]+|\\[[0-9a-f:]+])(?::([0-9]{1,5}))?(?:/.*)?");

    // IANA's special-purpose blocks, multicast, and the address at which Azure serves its own machines.
    private static final List<String> NOT_PUBLIC = List.of(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "168.63.129.16/32",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.88.99.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "2001::/23",
            "2001:db8::/32",
            "2002::/16",
            "3fff::/20");

    private final Set<String> listed;

    @Inject
    PlatformHosts(Config config) {
        this(config.getOptionalValue(SETTING, String.class).orElse(""));
    }

    PlatformHosts(String list) {
        listed = Arrays.stream(list.toLowerCase(Locale.ROOT).split("[\\s,;]+"))
                .filter(entry -> !entry.isEmpty())
                .map(PlatformHosts::entry)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static String entry(String text) {
        Matcher entry = ENTRY.matcher(text);
        if (!entry.matches()) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT,
                    "--lti-host and " + Settings.variable(SETTING)
                            + " take hosts such as moodle.internal or localhost:8000, not " + Refusal.quoted(text)
                            + ".");
        }
        return entry.group(1) + (entry.group(2) == null ? "" : ":" + Integer.parseInt(entry.group(2)));
    }

    boolean lists(URI url) {
        return listed.contains(url.getHost().toLowerCase(Locale.ROOT)) || listed.contains(hostAndPort(url));
    }

    /** A URL that is HTTPS, or whose host is listed. Its addresses are checked when it is connected to. */
    URI checked(String what, String text) {
        URI url = parsed(what, text);
        if (!url.getScheme().equalsIgnoreCase("https") && !lists(url)) {
            throw new Refusal(Problem.FORBIDDEN, what + " uses plain HTTP. " + howToList(url));
        }
        return url;
    }

    static URI parsed(String what, String text) {
        try {
            URI url = new URI(text.strip());
            if (url.getHost() != null
                    && url.getRawUserInfo() == null
                    && url.getPort() <= 65_535
                    && String.valueOf(url.getScheme()).matches("(?i)https?")) {
                return url;
            }
        } catch (URISyntaxException e) {
            // It gets the same advice as a URL of another kind.
        }
        throw new Refusal(
                Refusal.INVALID_ARGUMENT,
                what + " must be a whole URL that starts with https://, not " + Refusal.quoted(text) + ".");
    }

    static String howToList(URI url) {
        return "If " + hostAndPort(url) + " is your LMS, the operator must start Stepgrad with --lti-host "
                + hostAndPort(url) + ", or add it to " + Settings.variable(SETTING) + ".";
    }

    /** As a browser writes it. */
    static String origin(URI url) {
        String scheme = url.getScheme().toLowerCase(Locale.ROOT);
        return scheme + "://" + hostAndPort(url).replaceFirst(scheme.equals("https") ? ":443$" : ":80$", "");
    }

    private static String hostAndPort(URI url) {
        int usual = url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        return url.getHost().toLowerCase(Locale.ROOT) + ":" + (url.getPort() < 0 ? usual : url.getPort());
    }

    static boolean isPublic(byte[] address) {
        // A network with IPv6 alone reaches IPv4 hosts through the first prefix.
        if (within(address, "64:ff9b::/96") || within(address, "::ffff:0:0/96")) {
            return isPublic(Arrays.copyOfRange(address, 12, 16));
        }
        return (address.length == 4 || within(address, "2000::/3"))
                && NOT_PUBLIC.stream().noneMatch(block -> within(address, block));
    }

    private static boolean within(byte[] address, String block) {
        int slash = block.indexOf('/');
        byte[] start = NetUtil.createByteArrayFromIpAddressString(block.substring(0, slash));
        int free = 8 * start.length - Integer.parseInt(block.substring(slash + 1));
        return start.length == address.length
                && new BigInteger(1, start).shiftRight(free).equals(new BigInteger(1, address).shiftRight(free));
    }
}
