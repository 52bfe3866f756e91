package org.stepgrad.gateway;

import io.quarkus.runtime.annotations.QuarkusMain;
import org.stepgrad.gateway.storage.BackupCommand;
import org.stepgrad.gateway.tenant.KeysCommand;
import org.stepgrad.gateway.tenant.TenantsCommand;
import org.stepgrad.http.ServiceCommand;

/** The commands that need the gateway's own code. The launcher sends them here. */
@QuarkusMain
public final class Gateway {
    private Gateway() {}

    public static void main(String... arguments) {
        ServiceCommand.run(arguments, new ServeCommand(), new TenantsCommand(), new KeysCommand(), new BackupCommand());
    }
}
