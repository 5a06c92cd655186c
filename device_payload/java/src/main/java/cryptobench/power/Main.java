package cryptobench.power;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;

/** Serves {@code wake-lock} or {@code gauge} beside the payloads, until its standard input closes. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        BufferedReader host = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        try {
            if (arguments[0].equals("gauge")) {
                serveGauge(host);
            } else {
                holdWakeLock(host);
            }
        } catch (InvocationTargetException refusal) {
            System.out.println("refused " + refusal.getCause());
        } catch (ReflectiveOperationException | RuntimeException | LinkageError refusal) {
            System.out.println("refused " + refusal);
        }
        System.out.flush();
        // Binder's threads would keep the process alive.
        Runtime.getRuntime().halt(0);
    }

    private static void holdWakeLock(BufferedReader host) throws IOException, ReflectiveOperationException {
        WakeLock.acquire();
        System.out.println("ready");
        String line;
        do {
            line = host.readLine();
        } while (line != null);
    }

    /** A line with a period in milliseconds starts the sampling, and the next line ends it. */
    private static void serveGauge(BufferedReader host)
            throws IOException, InterruptedException, ReflectiveOperationException {
        Battery battery = new Battery();
        if (battery.currentNow() == Battery.UNKNOWN) {
            System.out.println("refused BatteryManager gives no current");
            return;
        }
        System.out.println("ready");
        for (String period = host.readLine(); period != null; period = host.readLine()) {
            GaugeSampler sampler = new GaugeSampler(battery, Long.parseLong(period.trim()));
            sampler.start();
            host.readLine();
            System.out.println(sampler.finish() + "end");
        }
    }
}
