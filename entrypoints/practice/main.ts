import { showShop } from '../../components/welcome/shop';
import { servePicker } from '../../lib/runtime/content/picker/picker';

showShop();
servePicker();
